package web

import (
	"net/http"
	"testing"
)

func TestOtherOriginsAreRefused(t *testing.T) {
	s := start(t)
	for _, c := range []struct {
		origin, site string
		allowed      bool
	}{
		{"", "", true},
		{s.url, "", true},
		{s.url, "same-origin", true},
		{"http://other.test", "", false},
		{"http://other.test", "cross-site", false},
		{"http://127.0.0.1:1", "", false},
		{"http://127.0.0.1:1", "same-site", false},
		{"null", "", false},
	} {
		request := s.request("board", fields{"board": easy})
		for name, value := range map[string]string{"Origin": c.origin, "Sec-Fetch-Site": c.site} {
			if value != "" {
				request.Header.Set(name, value)
			}
		}
		if !c.allowed {
			s.wantRefusal(request, http.StatusForbidden, "forbidden", "other origins")
		} else if response, text := s.do(request); response.StatusCode != http.StatusOK {
			t.Errorf("%+v: %s", c, text)
		}
	}
}

func TestUnknownHostNamesAreRefused(t *testing.T) {
	s := start(t, func(c *Config) { c.Hosts = []string{"desk.test"} })
	for host, allowed := range map[string]bool{
		"localhost:8080": true, "[::1]:8080": true, "192.0.2.1": true, "Desk.test:8080": true,
		"other.test": false, "localhost.other.test": false, "127.0.0.1.other.test:8080": false,
	} {
		for _, request := range []*http.Request{s.request("board", fields{"board": easy}), must(http.NewRequest(http.MethodGet, s.url, nil))} {
			request.Host = host // only the header: the connection still goes to s.url
			if !allowed {
				s.wantRefusal(request, http.StatusForbidden, "forbidden", "--allow-host")
			} else if response, text := s.do(request); response.StatusCode != http.StatusOK {
				t.Errorf("%s: %s", host, text)
			}
		}
	}
}
