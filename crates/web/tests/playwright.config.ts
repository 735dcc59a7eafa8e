import { defineConfig } from "@playwright/test";

export default defineConfig({
  outputDir: "../../../target/browser-tests",
  reporter: "list",
  workers: 1,
  projects: [{ name: "tests" }, { name: "benchmark", testMatch: "*.bench.ts" }],
  // Every wait is for a condition, so these only say when to give up on a loaded machine.
  timeout: 300_000,
  expect: { timeout: 90_000 },
  use: {
    // Small, since every pixel is drawn by the processor.
    viewport: { width: 560, height: 400 },
    // Moving scenery would keep that processor busy in every menu.
    reducedMotion: "reduce",
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
      args: [
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--no-proxy-server",
        "--host-resolver-rules=MAP lan.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--use-angle=swiftshader",
        "--enable-unsafe-swiftshader",
      ],
    },
  },
});
