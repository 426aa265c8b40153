package web

import (
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

// smokePage drives the site in a frame and posts what it saw, so that Firefox needs no remote control.
const smokePage = `<!doctype html>
<iframe width="1200" height="900" src="/class/taquin/#board=15,14,1,6/9,11,4,12/0,10,7,3/13,8,5,2"></iframe>
<script>
onload = async () => {
	const frame = document.querySelector("iframe").contentWindow;
	const $ = (selector) => frame.document.querySelector(selector);
	const until = async (get) => {
		while (!(await get())) {
			if ($(".note.bad")?.textContent) throw new Error($(".note.bad").textContent);
			await new Promise((resolve) => setTimeout(resolve, 20));
		}
		return get();
	};
	const text = (selector, pattern) => until(() => $(selector)?.textContent.match(pattern)?.[0]);
	const seen = [];
	try {
		seen.push(await text("#verdict", /.+/));
		$("#solve-timeout").value = "600";
		$("#solve-timeout").dispatchEvent(new Event("change"));
		$("#solve").click();
		seen.push(await text("#solve-headline", /.+/));
		$('#player [data-part="last"]').click();
		seen.push(await text("#verdict", /At the goal/));
		$("#tab-tables").click();
		seen.push(await text("#tables-headline", /h = \d+/));
		// Play has only seconds for a proof, so its boards are easy.
		frame.location.hash = "#board=1,2,3,4/5,6,7,8/9,10,11,12/0,13,14,15";
		await text("#tables-headline", /h = 3/);
		$("#tab-play").click();
		seen.push(await text("#play-left", /\d+/));
		frame.location.hash = "#board=4,1,3/7,2,6/0,5,8";
		seen.push(await text("#play-left", /^6$/));
		for (const [panel, result] of [["compare", "#comparison .proven"], ["trace", "#open-title"]]) {
			$("#tab-" + panel).click();
			$("#" + panel).click();
			seen.push(await text(result, /\d+/));
		}
		seen.push(await until(() => frame.navigator.serviceWorker.controller && "offline"));
		seen.push($("#notice").textContent);
	} catch (error) {
		seen.push(error);
	}
	fetch("/seen", { method: "POST", body: seen.join("; ") });
};
</script>`

func TestStaticSiteInFirefox(t *testing.T) {
	needSite(t)
	t.Parallel()
	firefox, err := exec.LookPath("firefox-esr")
	if err != nil {
		t.Skip("skipping the Firefox test: there is no firefox-esr on PATH")
	}
	host, seen := hostSite(t), make(chan string, 1)
	host.mux.HandleFunc("GET /smoke", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, smokePage) })
	host.mux.HandleFunc("POST /seen", func(_ http.ResponseWriter, r *http.Request) { seen <- string(must(io.ReadAll(r.Body))) })

	// Firefox calls home unasked. With the file host as its proxy, that gets no further.
	profile, port := t.TempDir(), must(url.Parse(host.URL)).Port()
	var settings []byte
	for name, value := range map[string]string{
		"network.proxy.type": "1", "network.proxy.failover_direct": "false", "network.proxy.allow_bypass": "false",
		"network.proxy.http": `"127.0.0.1"`, "network.proxy.http_port": port, "network.proxy.ssl": `"127.0.0.1"`, "network.proxy.ssl_port": port,
		"network.dns.disabled": "true", "network.trr.mode": "5", "network.captive-portal-service.enabled": "false", "network.connectivity-service.enabled": "false",
	} {
		settings = fmt.Appendf(settings, "user_pref(%q, %s);\n", name, value)
	}
	if err := os.WriteFile(filepath.Join(profile, "user.js"), settings, 0o600); err != nil {
		t.Fatal(err)
	}
	command := exec.CommandContext(t.Context(), firefox, "--headless", "--no-remote", "--profile", profile, host.URL+"/smoke")
	// Its other processes hold the output open, so Wait also waits for them to leave the profile.
	command.Env, command.Stderr, command.WaitDelay = append(os.Environ(), "HOME="+profile), io.Discard, 10*time.Second
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = command.Wait() }) // the test's context has killed it
	select {
	case got := <-seen:
		if want := "Solvable; 52 movesProven optimal; At the goal; h = 0; 3; 6; 6; 1; offline; "; got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	case <-time.After(5 * patience):
		t.Error("the page did not finish")
	}
}
