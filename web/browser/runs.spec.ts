import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { field, press, screenshot, test } from "./fixtures";

test("a failed run shows its error and a log of 100,000 lines", async ({ page, node, open }) => {
  await node.call("PUT", "/jars/noisy", readFileSync(node.buildJar("Noisy")));
  await node.call(
    "PUT",
    "/jobs/noisy",
    '{"handler": {"type": "jar", "jar": "noisy", "class": "Noisy"}}',
  );
  const { id } = JSON.parse(await node.call("POST", "/jobs/noisy/trigger"));
  await open(`/runs/${id}`);

  const log = page.getByRole("log");
  await expect(page.getByRole("note")).toContainText("The <i>ledger</i> does not balance");
  await expect(page.getByRole("region", { name: "Attempts" })).toContainText("Noisy.execute");
  await expect(page.getByText(/^Complete · 100,0\d\d lines/)).toBeVisible();
  await expect(log.getByText("<b>row 100000</b>")).toBeVisible();
  expect(await log.locator(".log-line").count()).toBeLessThan(200);
  await screenshot(page, "run-failed");

  await log.press("Home");
  await expect(log.getByText("<b>row 1</b>")).toBeInViewport();

  const download = page.waitForEvent("download");
  await press(page, "Download");
  const text = readFileSync(await (await download).path(), "utf8");
  expect(text.match(/<b>row /g)).toHaveLength(100_000);
});

test("filters and pages of runs have addresses", async ({ page, node, open }) => {
  await node.call("PUT", "/jobs/many", '{"handler": {"type": "noop"}}');
  const runs = [...Array(55).fill({}), { delay: "1h" }];
  await node.call("POST", "/jobs/many/trigger-batch", JSON.stringify({ runs }));
  await open("/runs");
  const rows = page.locator("tbody tr");

  await field(page, "Job").fill("many");
  await press(page, "Filter");
  await expect(page).toHaveURL("/runs?job=many");
  await expect(rows).toHaveCount(50);
  await press(page, "Next page");
  await page.reload();
  await expect(rows).toHaveCount(6);
  await screenshot(page, "runs");

  await field(page, "State").selectOption("queued");
  await press(page, "Filter");
  await expect(page).toHaveURL("/runs?job=many&state=queued");
  await expect(rows).toHaveText([/Its time has not come yet/]);
  await rows.getByRole("link").first().click();
  await expect(page.getByRole("note")).toContainText(/It is due in \d+m/);
  await page.setViewportSize({ width: 390, height: 800 });
  await screenshot(page, "run-queued-phone");

  await page.goto("/runs?job=many&to=2020-01-01T00:00:00Z");
  await expect(field(page, "Scheduled before")).toHaveValue("2020-01-01T01:00");
  await expect(page.getByText("No run matches")).toBeVisible();
});

test("the heaviest first view transfers under 300 KB", async ({ page, node }) => {
  await node.call(
    "PUT",
    "/jobs/weighed",
    '{"handler": {"type": "noop"}, "triggers": [{"cron": "0 9 * * *"}]}',
  );
  await page.request.post("/api/v1/session", {
    data: { username: "admin", password: node.password },
  });
  await page.goto("/jobs/weighed/edit");
  await expect(page.getByText("At 09:00")).toBeVisible();

  const bytes = await page.evaluate(() =>
    (performance.getEntries() as PerformanceResourceTiming[]).reduce(
      (sum, entry) => sum + (entry.transferSize ?? 0),
      0,
    ),
  );
  expect(bytes).toBeGreaterThan(50_000);
  expect(bytes).toBeLessThan(300_000);
});

test("a sharded run leads to its shards, and each back to it", async ({ page, node, open }) => {
  const job = { handler: { type: "noop" }, shards: { items: ["north", "<b>south</b>", 7] } };
  await node.call("PUT", "/jobs/regions", JSON.stringify(job));
  const { id } = JSON.parse(await node.call("POST", "/jobs/regions/trigger?wait=60s"));
  await open(`/runs/${id}`);

  await expect(page.getByRole("region", { name: "Shards" })).toContainText("Shard 0 (north)");
  await screenshot(page, "run-sharded");
  await press(page, "Succeeded: 3");
  await expect(page).toHaveURL(`/runs?parent=${id}&state=succeeded`);
  await press(page, "Shard 1 (<b>south</b>)");
  await expect(page.getByRole("region", { name: "Attempts" })).toBeVisible();
  await press(page, id);

  await expect(page).toHaveURL(`/runs/${id}`);
});
