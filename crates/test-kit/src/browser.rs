//! Drives headless Chromium as a user would, with real clicks and keys. It talks over a pipe, and opens no port.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value as Json, json};
use tempfile::TempDir;

const PROGRAMS: [&str; 3] = ["chromium", "chromium-browser", "google-chrome"];
/// Chromium reads from descriptor 3 and writes to 4, which only a shell can arrange with no `unsafe`.
const LAUNCH: &str = r#"exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1"#;
const FLAGS: [&str; 8] = [
    "--headless",
    "--remote-debugging-pipe",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
];

/// One tab.
pub struct Browser {
    process: Child,
    replies: BufReader<ChildStdout>,
    /// The number of the latest request.
    request: u64,
    session: Option<String>,
    has_loaded: bool,
    _profile: TempDir,
}

impl Browser {
    /// Starts Chromium with a desktop's window. If it is not installed, this says that the test is skipped.
    pub fn start() -> Option<Self> {
        let Some(program) = PROGRAMS.iter().find_map(|name| which::which(name).ok()) else {
            crate::skip("the tests of `show --html`, since there is no chromium");
            return None;
        };
        let profile = TempDir::new().expect("a temporary folder");
        let mut command = Command::new("sh");
        command.args(["-c", LAUNCH, "sh"]).arg(program).args(FLAGS);
        command.arg(format!("--user-data-dir={}", profile.path().display()));
        // Chromium's own sandbox does not start for root.
        if profile.path().metadata().expect("a folder").uid() == 0 {
            command.arg("--no-sandbox");
        }
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect("sh");
        let replies = BufReader::new(process.stdout.take().expect("a pipe"));
        let mut browser = Self {
            process,
            replies,
            request: 0,
            session: None,
            has_loaded: false,
            _profile: profile,
        };
        browser.open_tab();
        Some(browser)
    }

    fn open_tab(&mut self) {
        let tab = self.call("Target.createTarget", json!({ "url": "about:blank" }));
        let wanted = json!({ "targetId": tab["targetId"], "flatten": true });
        let attached = self.call("Target.attachToTarget", wanted);
        self.session = attached["sessionId"].as_str().map(str::to_owned);
        self.call("Page.enable", json!({}));
        self.call("Runtime.enable", json!({}));
        self.resize(1200, 800);
        self.set_calm(true);
    }

    /// Gives the window this size.
    pub fn resize(&mut self, width: u32, height: u32) {
        let size =
            json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
        self.call("Emulation.setDeviceMetricsOverride", size);
    }

    /// Whether the user has asked for no animation. At first they have, so that pieces are in place at once.
    pub fn set_calm(&mut self, is_calm: bool) {
        let value = if is_calm { "reduce" } else { "no-preference" };
        let features = json!([{ "name": "prefers-reduced-motion", "value": value }]);
        self.call("Emulation.setEmulatedMedia", json!({ "features": features }));
    }

    /// Loads `file` afresh. `fragment` is empty, or such as `#12`.
    pub fn open(&mut self, file: &Path, fragment: &str) {
        // The number makes each address new, so that the page does not just see its fragment change.
        let url = format!("file://{}?{}{fragment}", file.display(), self.request);
        self.load("Page.navigate", json!({ "url": url }));
    }

    /// Loads the page again.
    pub fn reload(&mut self) {
        self.load("Page.reload", json!({}));
    }

    fn load(&mut self, method: &str, parameters: Json) {
        self.has_loaded = false;
        self.call(method, parameters);
        while !self.has_loaded {
            self.receive();
        }
    }

    /// The value of a JavaScript `expression`, or of the promise that it gives.
    pub fn evaluate(&mut self, expression: &str) -> Json {
        let asked =
            json!({ "expression": expression, "returnByValue": true, "awaitPromise": true });
        let mut reply = self.call("Runtime.evaluate", asked);
        assert!(reply["exceptionDetails"].is_null(), "{expression}: {reply}");
        reply["result"]["value"].take()
    }

    /// Returns once a JavaScript `condition` holds, and fails if it never does.
    pub fn wait_until(&mut self, condition: &str) {
        self.evaluate(&format!(
            "new Promise((done, fail) => {{
                setInterval(() => {{ if ({condition}) done(); }}, 10);
                setTimeout(() => fail('it never came true'), 60000);
            }})"
        ));
    }

    /// The text of each element that matches `selector`.
    pub fn texts(&mut self, selector: &str) -> Vec<String> {
        let selector = Json::from(selector);
        let found = self.evaluate(&format!(
            "[...document.querySelectorAll({selector})].map((node) => node.textContent)"
        ));
        serde_json::from_value(found).expect("texts")
    }

    /// The text of the one element that matches `selector`.
    pub fn text(&mut self, selector: &str) -> String {
        let [text] = self.texts(selector).try_into().expect(selector);
        text
    }

    /// Clicks the middle of the first element that matches `selector`.
    pub fn click(&mut self, selector: &str) {
        self.click_along(selector, 0.5);
    }

    /// Clicks the element at this `share` of its width.
    pub fn click_along(&mut self, selector: &str, share: f64) {
        let selector = Json::from(selector);
        let point = self.evaluate(&format!(
            "{{
                const node = document.querySelector({selector});
                node.scrollIntoView({{ block: 'nearest' }});
                const box = node.getBoundingClientRect();
                [box.left + box.width * {share}, box.top + box.height / 2]
            }}"
        ));
        for kind in ["mousePressed", "mouseReleased"] {
            let event = json!({ "type": kind, "x": point[0], "y": point[1], "button": "left", "clickCount": 1 });
            self.call("Input.dispatchMouseEvent", event);
        }
    }

    /// Presses a `key`, such as `ArrowRight`.
    pub fn press(&mut self, key: &str) {
        for kind in ["keyDown", "keyUp"] {
            self.call("Input.dispatchKeyEvent", json!({ "type": kind, "key": key }));
        }
    }

    /// The words on the board, by where the eye finds them: in rows from the top, and each row from the left.
    /// Only those that match `selector` count.
    pub fn words_on_board(&mut self, selector: &str) -> Vec<String> {
        let selector = Json::from(format!("#sprites {selector}"));
        let words = self.evaluate(&format!(
            "[...document.querySelectorAll({selector})]
                .map((node) => ({{ word: node.textContent, at: node.getScreenCTM() }}))
                .sort((a, b) => Math.round(a.at.f - b.at.f) || a.at.e - b.at.e)
                .map((found) => found.word)"
        ));
        serde_json::from_value(words).expect("words")
    }

    fn call(&mut self, method: &str, parameters: Json) -> Json {
        self.request += 1;
        let mut request = json!({ "id": self.request, "method": method, "params": parameters });
        if let Some(session) = &self.session {
            request["sessionId"] = session.as_str().into();
        }
        let pipe = self.process.stdin.as_mut().expect("a pipe");
        pipe.write_all(format!("{request}\0").as_bytes()).expect("Chromium is running");
        loop {
            let mut message = self.receive();
            if message["id"] == self.request {
                assert!(message["error"].is_null(), "{request}: {message}");
                return message["result"].take();
            }
        }
    }

    /// The next reply or event. An error in the page's script fails the test.
    fn receive(&mut self) -> Json {
        let mut bytes = Vec::new();
        self.replies.read_until(0, &mut bytes).expect("a pipe");
        assert_eq!(bytes.pop(), Some(0), "Chromium has ended");
        let message: Json = serde_json::from_slice(&bytes).expect("JSON");
        assert_ne!(message["method"], "Runtime.exceptionThrown", "{message}");
        self.has_loaded |= message["method"] == "Page.loadEventFired";
        message
    }
}

impl Drop for Browser {
    /// Chromium ends when its pipe closes.
    fn drop(&mut self) {
        drop(self.process.stdin.take());
        let _ = self.process.wait();
    }
}
