import { defineConfig } from "@playwright/test";
import { chromiumOptions } from "./e2e/support/browsers.mjs";

export default defineConfig({
  testDir: "e2e",
  fullyParallel: true,
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 15_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: { launchOptions: chromiumOptions, locale: "en-US", viewport: { width: 1366, height: 650 }, actionTimeout: 15_000 },
});
