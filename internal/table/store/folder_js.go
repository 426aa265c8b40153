package store

// Folder keeps nothing, as a browser has no folders. Use [InBlobs].
func Folder(string) Backend { return nowhere{} }
