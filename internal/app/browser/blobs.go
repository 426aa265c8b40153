//go:build js

package main

import (
	"io/fs"
	"syscall/js"
)

// hostBlobs is the browser's storage, as a store.Blobs.
type hostBlobs struct{}

var (
	tables    = host.Get("tables")
	byteArray = js.Global().Get("Uint8Array")
)

// Get takes storage that cannot be read to be empty: the table is then built, and Put reports the fault.
func (hostBlobs) Get(name string) ([]byte, error) {
	value, err := await(tables.Call("get", name))
	if err != nil || !value.InstanceOf(byteArray) {
		return nil, fs.ErrNotExist
	}
	blob := make([]byte, value.Length())
	js.CopyBytesToGo(blob, value)
	return blob, nil
}

func (hostBlobs) Put(name string, blob []byte) error {
	value := byteArray.New(len(blob))
	js.CopyBytesToJS(value, blob)
	_, err := await(tables.Call("put", name, value))
	if err != nil {
		host.Call("cannotKeep", err.Error())
	}
	return err
}

func (hostBlobs) List() ([]string, error) {
	keys, err := await(tables.Call("keys"))
	if err != nil {
		return nil, err
	}
	names := make([]string, keys.Length())
	for i := range names {
		names[i] = keys.Index(i).String()
	}
	return names, nil
}

func (hostBlobs) Delete(name string) error {
	_, err := await(tables.Call("remove", name))
	return err
}
