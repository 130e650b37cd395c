/**
 * Times the real builder page: importing and dragging among 2,000 shapes, and solving the
 * equilibrium as a coil is dragged.
 */
import type { Page } from '@playwright/test';
import { corner } from '../../src/geometry/replica/curves.ts';
import { findFaults } from '../../src/geometry/replica/validation.ts';
import {
  DEFAULT_PLASMA_SHAPE,
  newShape,
  outlineOf,
  type Shape,
} from '../../src/model/replica/replica.ts';
import { writeReplica } from '../../src/model/replica/write.ts';
import { openScreen, signIn } from '../../tests/support/browser.ts';
import { summarise, type Result } from '../harness.ts';
import { inArena, savePicture, type Arena } from '../support/arena.ts';
import { longestTaskDuring } from '../support/frames.ts';

const ROUNDS = 5;
const PLATE = 20;

const box = (x: number, y: number, width: number, height: number): Shape['points'] =>
  [
    [0, 0],
    [1, 0],
    [1, 1],
    [0, 1],
  ].map(([u, v]) => corner({ x: x + u * width, y: y + v * height }));

/**
 * A limiter and a wall of plates that touch on every side, which is the most work for the geometry
 * check.
 */
function wallOf(count: number): Shape[] {
  const across = Math.ceil(Math.sqrt(count));
  const plates = Array.from({ length: count - 1 }, (_, k) =>
    newShape(
      k % 10 ? 'passive' : 'coil',
      box(300 + PLATE * (k % across), PLATE * Math.floor(k / across), PLATE, PLATE),
    ),
  );
  return [newShape('limiter', box(50, 0, 200, PLATE * across)), ...plates];
}

function validationTimes(): Result[] {
  const walls = [2000, 20_000].map((count) => wallOf(count).map(outlineOf));
  const rounds = Array.from({ length: 4 * ROUNDS }, () =>
    walls.map((outlines) => {
      const start = performance.now();
      findFaults(outlines);
      return performance.now() - start;
    }),
  ).slice(ROUNDS);
  return [
    summarise(
      'validate 2,000',
      'separatrix',
      'ms',
      rounds.map(([small]) => small),
    ),
    summarise(
      'validate 20,000',
      'separatrix',
      'ms',
      rounds.map(([, large]) => large),
    ),
    summarise(
      '20,000 over 2,000',
      'separatrix',
      '×',
      rounds.map(([small, large]) => large / small),
    ),
  ];
}

async function openBuilder({ account, newPage }: Arena): Promise<Page> {
  const page = await newPage();
  await signIn(page.context(), account);
  await openScreen(page, account, '/replica-builder');
  await page.locator('canvas').waitFor();
  await page.waitForTimeout(1000);
  return page;
}

/** The time of an import runs until the check has answered and the shapes have been painted. */
async function importTime(page: Page, text: string): Promise<number> {
  await page.getByRole('tab', { name: 'Problems' }).click();
  return page.getByLabel('Replica file').evaluate(async (input: HTMLInputElement, content) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([content], 'wall.json'));
    input.files = transfer.files;
    const start = performance.now();
    input.dispatchEvent(new Event('change', { bubbles: true }));
    while (
      !document
        .querySelector('[role=tabpanel] [role=status]')
        ?.textContent?.includes('No problems in 2,000') ||
      document.querySelector('canvas[aria-busy=true]')
    )
      await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
    return performance.now() - start;
  }, text);
}

async function grabMiddle(page: Page): Promise<[x: number, y: number]> {
  const { x, y, width, height } = (await page.getByRole('application').boundingBox())!;
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  return [x + width / 2, y + height / 2];
}

async function dragAround(page: Page): Promise<void> {
  const [x, y] = await grabMiddle(page);
  for (let step = 1; step <= 60; step++)
    await page.mouse.move(x + 2 * step * Math.cos(step / 10), y + 2 * step * Math.sin(step / 10));
  await page.mouse.up();
  await page.waitForTimeout(500);
}

/**
 * The times from each move of the pointer until the new currents and flux surfaces are on the
 * screen.
 */
async function followTimes(page: Page): Promise<number[]> {
  await page.getByRole('button', { name: 'Open twin' }).click();
  await page.getByRole('button', { name: /^DIII-D/ }).click();
  await page.getByPlaceholder(/^Find among/).fill('F7A');
  await page.getByRole('option').first().click();
  await page.getByRole('button', { name: 'Solve equilibrium' }).click();
  const currents = page.getByRole('region', { name: 'Coil currents' });
  await currents.waitFor();
  await page.getByRole('button', { name: 'Reset zoom' }).click();
  await page.mouse.move(600, 500);
  const [x, y] = await grabMiddle(page);
  await page.mouse.wheel(0, 1000);
  await page.waitForTimeout(500);
  await currents.evaluate((panel) => {
    const scope = Object.assign(window, { delays: [] as number[] });
    let moved = 0;
    addEventListener('pointermove', ({ timeStamp }) => (moved = timeStamp), true);
    async function record(): Promise<void> {
      do await new Promise(requestAnimationFrame);
      while (document.querySelector('canvas[aria-busy=true]'));
      await new Promise(requestAnimationFrame);
      scope.delays.push(performance.now() - moved);
    }
    new MutationObserver(() => void record()).observe(panel, {
      subtree: true,
      characterData: true,
    });
  });
  for (let step = 1; step <= 20; step++) {
    await page.mouse.move(x + 2 + 2 * step, y - 2 * step);
    await page.waitForTimeout(400);
  }
  await page.mouse.up();
  return page.evaluate<number[]>('window.delays');
}

export function run(): Promise<Result[]> {
  return inArena({ width: 1440, height: 900 }, async (arena) => {
    const text = JSON.stringify(
      writeReplica({ shapes: wallOf(2000), plasmaShape: DEFAULT_PLASMA_SHAPE }),
      null,
      2,
    );
    const imports: number[] = [];
    const tasks: number[] = [];
    for (let round = 0; round < ROUNDS; round++) {
      const page = await openBuilder(arena);
      imports.push(await importTime(page, text));
      await page.getByRole('tab', { name: 'Shape' }).click();
      tasks.push(await longestTaskDuring(page, () => dragAround(page)));
      await savePicture(page, 'builder-plates');
      await page.context().close();
    }
    const page = await openBuilder(arena);
    const delays = await followTimes(page);
    await savePicture(page, 'builder-equilibrium');
    return [
      summarise('import, draw and validate 2,000', 'separatrix', 'ms', imports),
      summarise('longest main-thread task of a drag', 'separatrix', 'ms', tasks),
      summarise('equilibrium follows a coil', 'separatrix', 'ms', delays),
      ...validationTimes(),
    ];
  });
}
