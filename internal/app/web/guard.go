package web

import (
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"taquin/internal/app/api"
)

const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"

// guard keeps other sites from using the server through a visitor's browser.
func (s *Server) guard(next http.Handler) http.Handler {
	origins := http.NewCrossOriginProtection()
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", contentPolicy)
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cache-Control", "no-cache")

		var reason string
		host := (&url.URL{Host: r.Host}).Hostname()
		if !s.answersTo(host) {
			reason = fmt.Sprintf("the server does not answer to the name %q; --allow-host adds one", host)
		} else if origins.Check(r) != nil {
			reason = "the server refuses requests from the pages of other origins"
		} else {
			next.ServeHTTP(w, r)
			return
		}
		newExchange(w, r).refuse(&api.Refusal{Status: statusForbidden, Message: reason})
	})
}

// answersTo refuses unknown names. A site that points its own name at this
// machine (DNS rebinding) would otherwise pass as the same origin.
func (s *Server) answersTo(host string) bool {
	_, err := netip.ParseAddr(host)
	if err == nil {
		return true
	}
	same := func(name string) bool { return strings.EqualFold(name, host) }
	return same("localhost") || slices.ContainsFunc(s.config.Hosts, same)
}
