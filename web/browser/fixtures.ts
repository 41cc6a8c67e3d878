import { test as base, expect, type Page } from "@playwright/test";
import { startNode, type TestNode } from "./node";

interface Fixtures {
  /** The statuses of the refusals that a test provokes. Chromium logs each as a console error. */
  refusals: Set<number>;
  /** Opens an address and signs in there. */
  open: (address: string) => Promise<void>;
}

/** Each test fails on a console error, or on a request to anything but its node. */
export const test = base.extend<Fixtures, { nodeName: string; node: TestNode }>({
  // A file that picks a name of its own gets a node of its own.
  nodeName: ["node-b", { scope: "worker", option: true }],
  node: [
    async ({ nodeName }, use) => {
      const node = await startNode(nodeName);
      await use(node);
      await node.stop();
    },
    { scope: "worker", timeout: 120_000 },
  ],
  baseURL: ({ node }, use) => use(node.url),
  refusals: [
    async ({ context, node }, use) => {
      const refusals = new Set([401]);
      const faults: string[] = [];
      context.on("weberror", (error) => faults.push(String(error.error())));
      context.on("console", (message) => {
        const status = Number(/responded with a status of (\d+)/.exec(message.text())?.[1]);
        if (message.type() === "error" && !refusals.has(status)) {
          faults.push(`${message.text()} at ${message.location().url}`);
        }
      });
      await context.route(
        (url) => url.origin !== node.url,
        (route) => {
          faults.push(`A request to ${route.request().url()}`);
          return route.abort();
        },
      );
      await use(refusals);
      expect(faults).toEqual([]);
    },
    { auto: true },
  ],
  open: ({ page, node }, use) =>
    use(async (address) => {
      await page.goto(address);
      await signIn(page, node.password);
      await expect(page.getByRole("navigation")).toBeVisible();
    }),
});

export async function signIn(page: Page, password: string) {
  await page.getByLabel("Password", { exact: true }).fill(password);
  await page.keyboard.press("Enter");
}

/** Clicks the button or link with this name. */
export async function press(page: Page, name: string) {
  const options = { name, exact: true };
  await page.getByRole("button", options).or(page.getByRole("link", options)).click();
}

export function field(page: Page, label: string) {
  return page.getByLabel(label, { exact: true }).and(page.locator("input, textarea, select"));
}

export async function screenshot(page: Page, name: string) {
  await page.screenshot({
    path: `target/screenshots/${name}.png`,
    fullPage: true,
    animations: "disabled",
  });
}
