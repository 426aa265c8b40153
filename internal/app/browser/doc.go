//go:build js

// Browser is the solver of the static site: package api, compiled to WebAssembly and run in a
// worker. The folder site has the files that join it to the page, and site/js/worker.js is
// the host that it calls.
package main
