// Chromium and Firefox behind one driver, each kept from the network beyond this machine.
import { findProgram } from "../../lib/host/programs.ts";

const NO_FIREFOX_CHATTER = {
  "app.normandy.enabled": false,
  "app.update.enabled": false,
  "browser.region.update.enabled": false,
  "datareporting.healthreport.uploadEnabled": false,
  "extensions.update.enabled": false,
  "media.gmp-manager.updateEnabled": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.dns.disabled": true,
  "network.proxy.type": 0,
  "network.trr.mode": 5,
  "toolkit.telemetry.enabled": false,
};

export const BROWSERS = {
  Chromium: {
    browser: "chrome",
    executablePath: Deno.env.get("CHROMIUM") ??
      findProgram("chromium", "chromium-browser", "google-chrome"),
    args: [
      "--no-sandbox",
      "--disable-gpu",
      "--disable-quic",
      "--disable-background-networking",
      "--disable-component-update",
      "--no-proxy-server",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ],
  },
  Firefox: {
    browser: "firefox",
    executablePath: Deno.env.get("FIREFOX") ?? findProgram("firefox-esr", "firefox"),
    extraPrefsFirefox: NO_FIREFOX_CHATTER,
  },
};

export async function launch(name: string) {
  const { default: puppeteer } = await import("npm:puppeteer-core@26.3.0");
  return await puppeteer.launch({ ...BROWSERS[name], headless: true, timeout: 120_000 });
}
