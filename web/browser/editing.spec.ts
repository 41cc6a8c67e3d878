import { expect } from "@playwright/test";
import { field, press, screenshot, signIn, test } from "./fixtures";
import { exampleJar } from "./node";

const noop = '"handler": {"type": "noop"}';

test("numbers keep every digit, and text stays text", async ({ page, node, open }) => {
  const params = '{"id":12345678901234567890,"price":10.50,"note":"<img src=x>"}';
  await node.call("PUT", "/jobs/报表.v2", `{${noop}, "onNodeLoss": "fail", "params": ${params}}`);
  await open("/jobs/报表.v2/edit");
  await field(page, "Description").fill("<b>bold</b>");
  await press(page, "Save");

  await expect(page.getByRole("paragraph").filter({ hasText: "<b>bold</b>" })).toBeVisible();
  await expect(page.locator("pre")).toContainText(/12345678901234567890,\s+"price": 10\.50,/);
  const saved = await node.call("GET", "/jobs/报表.v2");
  expect(saved).toContain(params);
  expect(JSON.parse(saved).onNodeLoss).toBe("fail");

  await press(page, "Run now");
  await field(page, "Params").fill('{"fee": 0.10}');
  await press(page, "Start run");
  await expect(page.getByRole("region", { name: "Params" })).toContainText('"fee": 0.10');
});

test("a built-in handler's settings are shown, and survive a save", async ({
  page,
  node,
  open,
}) => {
  const http = `"type": "http", "method": "POST", "url": "${node.url}", "body": {"fee": 0.10}`;
  await node.call("PUT", "/jobs/hook", `{"handler": {${http}, "headers": {"X-Note": "<b>"}}}`);
  const handler = async () =>
    /"handler".*?"triggers"/.exec(await node.call("GET", "/jobs/hook"))?.[0];
  const before = await handler();
  await open("/jobs/hook/edit");
  await field(page, "Description").fill("Edited");
  await press(page, "Save");

  await expect(page.locator("pre")).toContainText(/"X-Note": "<b>".*"fee": 0\.10/s);
  expect(before).toContain('"fee":0.10');
  expect(await handler()).toBe(before);
});

test("an ended session, or a stray click, loses no edit", async ({ page, node, open, context }) => {
  await node.call("PUT", "/jobs/payroll", `{${noop}}`);
  await open("/jobs/payroll/edit");
  await field(page, "Description").fill("Typed before lunch");
  await press(page, "Runs");
  await press(page, "Keep editing");

  await context.clearCookies();
  await press(page, "Save");
  await expect(page.getByRole("dialog", { name: "Your session has ended" })).toBeVisible();
  await screenshot(page, "session-ended");
  await signIn(page, node.password);
  await press(page, "Save");

  await expect(page).toHaveURL("/jobs/payroll");
  expect(await node.call("GET", "/jobs/payroll")).toContain("Typed before lunch");
});

test("someone else's change is replaced only on request", async ({
  page,
  node,
  open,
  refusals,
}) => {
  refusals.add(412);
  await node.call("PUT", "/jobs/shared", `{${noop}}`);
  await open("/jobs/shared/edit");
  await field(page, "Description").fill("Mine");
  await node.call("PUT", "/jobs/shared", `{${noop}, "description": "Theirs"}`);
  await press(page, "Save");

  await expect(page.getByRole("alert")).toContainText("someone changed this job");
  await screenshot(page, "editor-conflict");
  expect(await node.call("GET", "/jobs/shared")).toContain("Theirs");
  await press(page, "Replace their version with mine");
  await expect(page).toHaveURL("/jobs/shared");
  expect(await node.call("GET", "/jobs/shared")).toContain("Mine");
});

test("bad input is refused beside its field, and replaces no job", async ({
  page,
  node,
  open,
  refusals,
}) => {
  refusals.add(400).add(412);
  await node.call("PUT", "/jobs/hello", `{${noop}}`);
  await open("/jars");
  const dataTransfer = await page.evaluateHandle(() => {
    const dropped = new DataTransfer();
    dropped.items.add(new File(["PK"], "cut-1.0.jar"));
    return dropped;
  });
  await page.getByRole("region", { name: "Upload" }).dispatchEvent("drop", { dataTransfer });
  await expect(field(page, "Name for cut-1.0.jar")).toHaveValue("cut");
  await press(page, "Upload");
  await expect(page.getByRole("alert")).toContainText("JAR");
  await screenshot(page, "jars-refused");
  await press(page, "Cancel");
  await page.locator("input[type=file]").setInputFiles(exampleJar);
  await press(page, "Upload");

  const hello = page.getByRole("group", { name: "com.example.Hello", exact: true });
  await hello.getByRole("button", { name: "Create and run" }).click();
  await expect(hello).toContainText("Nothing ran");
  await hello.getByRole("link", { name: "Create job…" }).click();
  const refused = async (label: string, text: string, message: RegExp) => {
    await field(page, label).fill(text);
    await press(page, "Create job");
    await expect(field(page, label)).toHaveAccessibleDescription(message);
  };
  await refused("Name", "a b/c", /letters, digits/);
  await refused("Name", "hello", /exists/);
  await refused("Params", '{"a": }', /not valid JSON/);
  await refused("Params", '{"detent.runId": 1}', /detent\./);
  expect(JSON.parse(await node.call("GET", "/jobs/hello")).handler.type).toBe("noop");
});

test("a one-off time is typed in the trigger's zone", async ({ page, node, open, refusals }) => {
  refusals.add(400);
  await node.call("PUT", "/jobs/once", `{${noop}}`);
  await page.emulateMedia({ colorScheme: "dark" });
  await open("/jobs/once");
  await press(page, "add a trigger");
  await field(page, "Fires").selectOption("at");
  await field(page, "Time, in the zone below").fill("2090-07-01T08:30");
  await field(page, "Zone").click();
  await field(page, "Zone").press("ControlOrMeta+a");
  await field(page, "Zone").press("Delete");
  await page.getByRole("option", { name: "UTC" }).click();
  await expect(page.getByRole("region", { name: "Preview" })).toContainText("10:30:00");
  await screenshot(page, "editor-dark");
  await press(page, "Save");

  await expect(page).toHaveURL("/jobs/once");
  expect(JSON.parse(await node.call("GET", "/jobs/once")).triggers[0].at).toBe(
    "2090-07-01T08:30:00Z",
  );
});

test("the preview of a saved fixed rate keeps its phase", async ({ page, node, open }) => {
  const job = await node.call("PUT", "/jobs/poll", `{${noop}, "triggers": [{"every": "1h"}]}`);
  const nextAt = Date.parse(JSON.parse(job).triggers[0].nextAt);
  await open("/jobs/poll/edit");

  const times = page.getByRole("region", { name: "Preview" }).locator("td:first-child time");
  await expect(times).toHaveCount(5);
  const shown = await times.evaluateAll((all: HTMLTimeElement[]) =>
    all.map((time) => Date.parse(time.dateTime)),
  );
  expect(shown).toEqual([0, 1, 2, 3, 4].map((hours) => nextAt + hours * 3_600_000));
});

test("a delay is edited, and the fields that the form lacks are kept", async ({
  page,
  node,
  open,
}) => {
  const kept = {
    calendar: "always",
    jitter: "10s",
    missed: "all",
    end: "2100-01-01T00:00:00Z",
    overlap: "queue",
  };
  await node.call("PUT", "/calendars/always", `{"weekend": []}`);
  await node.call(
    "PUT",
    "/jobs/sync",
    `{${noop}, "triggers": [${JSON.stringify({ delay: "1h", ...kept })}]}`,
  );
  await open("/jobs/sync/edit");
  await field(page, "Delay after the last run ended").fill("2h");
  await expect(page.getByRole("region", { name: "Preview" })).toContainText(
    "2h after the last run ended",
  );
  await press(page, "Save");

  await expect(page).toHaveURL("/jobs/sync");
  expect(JSON.parse(await node.call("GET", "/jobs/sync")).triggers[0]).toMatchObject({
    delay: "2h",
    ...kept,
  });
});
