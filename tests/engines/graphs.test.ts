import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { LOWEST_BAND, MAPPED_ONLY, SERIES, setPreferences } from '../support/graphsPage.ts';
import { discharge, dischargeFile } from '../support/hdf5.ts';
import { centroid, isNear, Picture } from '../support/pictures.ts';
import { register } from '../support/serverClient.ts';
import { startBuiltServer } from '../support/serverProcess.ts';
import { startBrowser } from '../support/webDriver.ts';

const DRIVERS = { Firefox: 'geckodriver', WebKit: 'WebKitWebDriver' };
const MAP = 'MEP';
const CURRENT = 'IP';
const shot = discharge();

let server;
beforeAll(async () => void (server = await startBuiltServer()));
afterAll(() => server.stop());

const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 100 });
const near = (point) => point.map((value) => expect.closeTo(value, 1.5));

async function pictureOf(browser, key) {
  const address = await browser.run(
    `const shown = document.querySelector(arguments[0]);
    shown.scrollIntoView({ block: 'center' });
    const copy = Object.assign(document.createElement('canvas'), { width: shown.width, height: shown.height });
    copy.getContext('2d').drawImage(shown, 0, 0);
    return copy.toDataURL();`,
    `#graph-${key} [aria-busy=false] canvas`,
  );
  return new Picture(Buffer.from(address.split(',')[1], 'base64'));
}

/** A card's controls come after its picture, so this waits for the button. */
const press = (browser, label) =>
  eventually(() =>
    browser.run(`document.querySelector('#graph-${MAP} [aria-label=${label}]').click()`),
  );

async function axisIn(browser) {
  const [across, up] = (await pictureOf(browser, MAP)).placeInMap(LOWEST_BAND);
  return [1 + 1.6 * across, -1.2 + 2.4 * up];
}

/** Returns the trace's height at each fraction of its width, from 0 at its lowest to 1 at its peak. */
function heightsOf(picture, fractions) {
  const line = picture.where(isNear(SERIES[0], 40));
  const xs = line.map(([x]) => x);
  const [left, right] = [Math.min(...xs), Math.max(...xs)];
  const yAt = (fraction) =>
    centroid(line.filter(([x]) => Math.abs(x - left - fraction * (right - left)) < 2))[1];
  return fractions.map((fraction) => (yAt(0) - yAt(fraction)) / (yAt(0) - yAt(0.5)));
}

test.for(Object.keys(DRIVERS))('%s draws a map and a trace, and plays', async (name) => {
  const account = await register(server.url);
  const file = await account.upload(dischargeFile());
  await setPreferences(account, {
    ...MAPPED_ONLY,
    graphSettings: { legend: false, lineMarkers: false, lineWidth: 3 },
  });
  const browser = await startBrowser(DRIVERS[name]);
  onTestFinished(() => browser.close());
  await browser.open(`${server.url}/login`);
  await browser.setCookie(...account.headers.cookie.split('='));
  await browser.open(`${server.url}/app/${account.workspaceId}/research/graphs#${file.id}`);

  // The current rises and falls as a sine.
  const fractions = [0.1, 0.25, 0.75, 1];
  await eventually(async () =>
    expect(heightsOf(await pictureOf(browser, CURRENT), fractions)).toEqual(
      fractions.map((fraction) => expect.closeTo(Math.sin(Math.PI * fraction), 1)),
    ),
  );
  await eventually(async () => expect(await axisIn(browser)).toEqual(near(shot.axis(0))));

  // The axis rises through the discharge. Play loops, so it is high again and again.
  await press(browser, 'Play');
  await eventually(async () =>
    expect((await axisIn(browser))[1]).toBeGreaterThan(shot.axis(0.2)[1]),
  );
  await press(browser, 'Pause');
  await eventually(async () => {
    const time = await browser.run(
      `return document.querySelector('#graph-${MAP} [aria-label="Time value"]').value`,
    );
    expect(await axisIn(browser)).toEqual(near(shot.axis(Number(time))));
  });
});
