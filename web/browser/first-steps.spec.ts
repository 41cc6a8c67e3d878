import { execSync } from "node:child_process";
import { expect } from "@playwright/test";
import { field, press, screenshot, signIn, test } from "./fixtures";
import { exampleJar } from "./node";

test.use({ nodeName: "node-a" });

test("a newcomer runs the example, then schedules, edits, pauses and deletes a job", async ({
  page,
  node,
  refusals,
}) => {
  const status = page.locator("h1 + [role=status]");
  const log = page.getByRole("log");
  const preview = page.getByRole("region", { name: "Preview" });
  const triggers = page.getByRole("region", { name: "Triggers" });

  await test.step("sign in", async () => {
    await page.goto("/");
    await expect(page.getByText("admin-password")).toBeVisible();
    await signIn(page, "not the password");
    await expect(page.getByRole("alert")).toContainText(/password/i);
    await screenshot(page, "sign-in");
    await signIn(page, node.password);
    await expect(page.getByText("No jobs yet")).toBeVisible();
    await screenshot(page, "jobs-empty");
  });

  await test.step("upload the example and run it", async () => {
    await press(page, "Upload a JAR");
    await expect(page.getByText("detent-examples.jar")).toBeVisible();
    await screenshot(page, "jars-empty");
    await page.locator("input[type=file]").setInputFiles(exampleJar);
    await press(page, "Upload");
    const hello = page.getByRole("group", { name: "com.example.Hello", exact: true });
    await expect(hello).toBeVisible();
    await screenshot(page, "jars");
    await hello.getByRole("button", { name: "Create and run" }).click();
    await expect(status).toHaveText("Succeeded");
    await expect(log).toContainText("Hello");
    await screenshot(page, "run-succeeded");
  });

  await test.step("create a job with a trigger", async () => {
    refusals.add(400);
    await press(page, "Jobs");
    await press(page, "New job");
    await field(page, "Name").fill("countdown");
    await field(page, "Class").click();
    await page.getByRole("option", { name: "com.example.Countdown" }).click();
    await field(page, "Description").fill("Counts down before the Tokyo desk opens");
    await field(page, "Params").fill('{"seconds": 3}');
    await press(page, "Add trigger");
    await field(page, "Trigger name").fill("weekdays");
    await field(page, "Cron").fill("0 61 8 ? * MON-FRI");
    await expect(field(page, "Cron")).toHaveAccessibleDescription(/61/);
    await press(page, "Create job");
    await expect(field(page, "Cron")).toBeFocused();
    await screenshot(page, "editor-refused");

    await field(page, "Cron").fill("0 30 8 ? * MON-FRI");
    await field(page, "Zone").fill("Asia/Tokyo");
    await page.keyboard.press("Tab");
    await expect(preview).toContainText("At 08:30, Monday through Friday (Asia/Tokyo)");
    await expect(preview).toContainText("quartz dialect");
    await expect(preview.getByText("08:30:00")).toHaveCount(5);
    await screenshot(page, "editor");
    await press(page, "Create job");
    await expect(page).toHaveURL("/jobs/countdown");
    await expect(triggers).toContainText("08:30:00 in Asia/Tokyo");
  });

  await test.step("run it now and watch the log grow", async () => {
    await press(page, "Run now");
    await field(page, "seconds").fill("8.5");
    await press(page, "Start run");
    await expect(field(page, "seconds")).toHaveAccessibleDescription(/Takes a whole number/);
    await field(page, "seconds").fill("8");
    await expect(field(page, "Params")).toHaveValue(/"seconds": 8\s/);
    await screenshot(page, "run-now");
    await press(page, "Start run");
    await expect(log.locator(".log-line").first()).toBeVisible();
    const seen = await log.locator(".log-line").count();
    await expect(log.locator(".log-line").nth(seen)).toBeVisible();
    await expect(status).toHaveText("Running");
    await screenshot(page, "run-live");
    await expect(status).toHaveText("Succeeded");
    await press(page, "countdown");
  });

  await test.step("the curl line does the same", async () => {
    await press(page, "Run now");
    await page.getByRole("radio", { name: "After a delay" }).check();
    await field(page, "Delay").fill("2h");
    const line = await page.getByRole("dialog").locator("pre").innerText();
    const env = { PATH: process.env.PATH, DETENT_TOKEN: node.token };
    const run = JSON.parse(execSync(line, { env, encoding: "utf8", stdio: "pipe" }));
    expect(run).toMatchObject({ job: "countdown", state: "queued" });
    await page.keyboard.press("Escape");
    await expect(page.getByRole("link", { name: "Run now" })).toBeFocused();
    await expect(page.getByText("Its time has not come yet")).toBeVisible();
  });

  await test.step("edit", async () => {
    await press(page, "Edit");
    await press(page, "Add trigger");
    const added = page.getByRole("group", { name: "Trigger 1" });
    await added.getByLabel("Fires").selectOption("every");
    await added.getByLabel("Every").fill("6h");
    await expect(added).toContainText("Every 6h");
    await press(page, "Save");
    await expect(page).toHaveURL("/jobs/countdown");
    await expect(triggers).toContainText("Every 6h");
  });

  await test.step("pause and resume", async () => {
    await press(page, "Pause trigger 1");
    await expect(triggers.getByText("Not while paused")).toHaveCount(1);
    await screenshot(page, "job");
    await press(page, "Pause job");
    await expect(triggers.getByText("Not while paused")).toHaveCount(2);
    await press(page, "Resume job");
    await press(page, "Resume trigger 1");
    await expect(triggers.getByText("Not while paused")).toHaveCount(0);
  });

  await test.step("the lists", async () => {
    await press(page, "Nodes");
    await expect(page.getByRole("row", { name: /node-a/ })).toContainText("Up");
    await screenshot(page, "nodes");
    await press(page, "Jobs");
    await expect(page.getByRole("row", { name: /countdown/ })).toContainText(
      "Monday through Friday",
    );
    await screenshot(page, "jobs");
  });

  await test.step("delete", async () => {
    await press(page, "countdown");
    await press(page, "Delete");
    await expect(page.getByRole("dialog")).toContainText("2 triggers");
    await expect(page.getByRole("dialog")).toContainText("1 run right now");
    await screenshot(page, "delete");
    // A refresh of the page may cross the deletion.
    refusals.add(404);
    await press(page, "Delete job");
    await expect(page).toHaveURL("/jobs");
    await expect(page.getByRole("row")).toHaveText([/Job/, /hello/]);
  });

  await test.step("sign out", async () => {
    await press(page, "Sign out admin");
    await expect(page.getByRole("heading", { name: "Sign in" })).toBeVisible();
    expect((await page.request.get("/api/v1/session")).status()).toBe(401);
  });
});
