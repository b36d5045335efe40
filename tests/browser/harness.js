// Runs each test on the page as `crpuzzle serve` gives it, and as static files.
//
// CRPUZZLE names the program, and SITE the folder that `build-site.sh` wrote. BROWSERS chooses among
// `chromium` and `firefox`, and TRANSPORTS among `server` and `site`; each is a list with commas.

import assert from "node:assert/strict";
import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { createInterface } from "node:readline";
import { after, before, describe, test as nodeTest } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium, firefox } from "playwright-core";
import { Visitor } from "./visitor.js";

const fromTop = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const onPath = (...names) => execSync(names.map((name) => `command -v ${name}`).join(" || ")).toString().trim();

export const PROGRAM = process.env.CRPUZZLE ?? fromTop("target/debug/crpuzzle");
const SITE = process.env.SITE ?? fromTop("target/www");

export const BROWSERS = {
  chromium: () =>
    chromium.launch({
      executablePath: process.env.CHROMIUM ?? onPath("chromium"),
      args: ["--disable-gpu", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"],
    }),
  // Playwright is pinned for this: later versions send a command that Firefox ESR 153 does not have.
  firefox: () => firefox.launch({ channel: "moz-firefox", executablePath: process.env.FIREFOX ?? onPath("firefox-esr", "firefox") }),
};

export const TRANSPORTS = {
  async server() {
    const server = spawn(PROGRAM, ["serve", "--port", "0"], { stdio: ["ignore", "pipe", "ignore"] });
    const [address] = await once(createInterface(server.stdout), "line");
    return { address, stop: () => server.kill() };
  },

  // A host that knows nothing of the page, nor WebAssembly's media type, with the page in a sub-folder.
  async site() {
    const folder = "/some/folder/";
    const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
    const host = createServer(async ({ url, method }, response) => {
      const name = url.slice(folder.length) || "index.html";
      const body = method === "GET" && url.startsWith(folder) && (await readFile(join(SITE, name)).catch(() => null));
      response.writeHead(body ? 200 : 404, { "Content-Type": types[extname(name)] ?? "application/octet-stream" });
      response.end(body || "");
    });
    await once(host.listen(0, "127.0.0.1"), "listening");
    return { address: `http://127.0.0.1:${host.address().port}${folder}`, stop: () => host.close().closeAllConnections() };
  },
};

const tests = [];

/** Adds a test. `only: "chromium"` is for what Firefox's driver cannot do. */
export function test(name, body, { only, ...settings } = {}) {
  tests.push({ name, body, only, settings });
}

export function runAll() {
  const chosen = (variable, usual) => (process.env[variable] ?? usual).split(",");
  for (const browserName of chosen("BROWSERS", "chromium")) {
    for (const transportName of chosen("TRANSPORTS", "server,site")) {
      describe(`${browserName}, ${transportName}`, () => runIn(browserName, transportName));
    }
  }
}

function runIn(browserName, transportName) {
  let browser;
  let transport;
  before(async () => {
    transport = await TRANSPORTS[transportName]();
    browser = await BROWSERS[browserName]();
  });
  after(async () => {
    transport?.stop();
    await browser?.close();
  });
  for (const { name, body, settings } of tests.filter(({ only }) => !only || only === browserName)) {
    nodeTest(name, async () => {
      const visitors = [];
      const visit = async () => visitors[visitors.push(await Visitor.arrive(browser, transport.address, settings)) - 1];
      try {
        await body(await visit(), visit);
        assert.deepEqual(visitors.flatMap((visitor) => visitor.errors), []);
      } finally {
        await Promise.all(visitors.map((visitor) => visitor.leave()));
      }
    });
  }
}
