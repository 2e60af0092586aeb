// Starts the browsers that are installed. CHROMIUM and FIREFOX name other binaries.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium, firefox } from "playwright-core";

function onPath(...names) {
  const folders = process.env.PATH.split(delimiter);
  const found = names.flatMap((name) => folders.map((at) => join(at, name))).find(existsSync);
  if (!found) throw new Error(`${names[0]} is not installed: scripts/setup browser installs it`);
  return found;
}

export function startChromium() {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath("chromium", "chromium-browser"),
    args: ["--disable-gpu"], // an emulated one is slower than none
  });
}

export function startFirefox() {
  return firefox.launch({
    channel: "moz-firefox", // a stock Firefox, over WebDriver BiDi
    executablePath: process.env.FIREFOX ?? onPath("firefox-esr", "firefox"),
  });
}
