package keep

// Folder keeps nothing, as a browser has no folders. Use [InBlobs].
func Folder(string) Keeper { return nowhere{} }
