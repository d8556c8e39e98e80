// Drives Chromium for test_browser.py: reads one step a line, and answers each with what the page then shows.
const { createInterface } = require("node:readline");
const { chromium } = require("playwright-core");

function shown() {
  const texts = (selector) => [...document.querySelectorAll(selector)].map((element) => element.textContent);
  const titles = Object.fromEntries(["found", "rated", "listed"].map((id) => [id, texts(`#${id} .title`)]));
  return {
    ...titles,
    reasons: texts("#listed .detail"),
    choices: texts("#found li:first-child button"),
    remarks: texts("[role=status]").join(" "),
    errors: texts("[role=status].error"),
    focused: document.activeElement.closest("section")?.id,
    overflows: document.documentElement.scrollWidth > innerWidth,
  };
}

(async () => {
  const args = ["--disable-background-networking", "--disable-component-update"];
  const browser = await chromium.launch({ executablePath: process.argv[2], args });
  const page = await browser.newPage({ viewport: { width: 360, height: 740 } });
  const steps = {
    open: (url) => page.goto(url),
    type: (text) => page.fill("#search", text),
    press: (key) => page.keyboard.press(key),
    click: (selector) => page.click(selector),
  };
  for await (const line of createInterface({ input: process.stdin })) {
    const [step, argument] = JSON.parse(line);
    await steps[step](argument);
    await page.locator("main:visible, .error:visible").first().waitFor();
    await page.locator("[aria-busy=true]").first().waitFor({ state: "detached" });
    console.log(JSON.stringify(await page.evaluate(shown)));
  }
  await browser.close();
})().catch((error) => {
  console.error(error);
  process.exit(1);
});
