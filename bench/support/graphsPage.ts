/** Opens the real Graphs page on custom graphs of one uploaded file. */
import type { Page } from '@playwright/test';
import { openScreen, signIn } from '../../tests/support/browser.ts';
import { setPreferences } from '../../tests/support/graphsPage.ts';
import { succeed, type Account } from '../../tests/support/serverClient.ts';
import type { Arena } from './arena.ts';
import type { Contender } from './contest.ts';

export interface CardBox {
  x: number;
  y: number;
  width: number;
  height: number;
}

interface Showing {
  /** The path of the file, which holds `time` and, for maps, `r` and `z`. */
  path: string;
  /** Each graph is given by the name of its dataset and by its type. */
  graphs: [name: string, type: '0D' | '1D' | '2D'][];
  layout: object;
  settings?: object;
}

/** These graphs are ready to be opened by `account`. */
export interface Uploaded {
  account: Account;
  fileId: string;
  graphIds: string[];
}

export interface GraphsPage extends Contender {
  /** The time from the start of navigation until every card had its first picture [ms]. */
  openingMs: number;
  /** The boxes of the plots that are wholly in the window. */
  boxes: CardBox[];
}

const AXES = {
  '0D': {},
  '1D': { extra_dimension: '/r' },
  '2D': { extra_dimension1: '/r', extra_dimension2: '/z' },
};

/**
 * Counts the pictures that reach the page's canvases, as patches or as bitmaps, and the batches that
 * they come in. `openingMs` is the time at which a canvas last got its first picture.
 */
function countPictures(): void {
  const scope = Object.assign(window, { pictures: 0, batches: 0, openingMs: 0 });
  const batch = new Set<object>();
  const drawn = new WeakSet<object>();
  function countCalls<Context extends { canvas: object }>(
    prototype: Context,
    method: keyof Context,
  ): void {
    const show = prototype[method] as () => void;
    Reflect.set(prototype, method, function (this: Context, ...picture: unknown[]) {
      if (batch.size === 0)
        queueMicrotask(() => {
          scope.pictures += batch.size;
          scope.batches++;
          batch.clear();
        });
      batch.add(this.canvas);
      if (!drawn.has(this.canvas)) scope.openingMs = performance.now();
      drawn.add(this.canvas);
      Reflect.apply(show, this, picture);
    });
  }
  countCalls(CanvasRenderingContext2D.prototype, 'putImageData');
  countCalls(ImageBitmapRenderingContext.prototype, 'transferFromImageBitmap');
}

export async function visiblePlots(page: Page): Promise<CardBox[]> {
  const boxes = await page
    .locator('canvas')
    .evaluateAll((canvases) =>
      canvases.map((canvas) => canvas.getBoundingClientRect().toJSON() as CardBox),
    );
  return boxes.filter(({ y, height }) => y + height <= page.viewportSize()!.height);
}

/** Returns the new graph's id. */
export async function addGraph(
  { account, fileId }: Omit<Uploaded, 'graphIds'>,
  [dataset, type]: Showing['graphs'][number],
  name = dataset,
): Promise<string> {
  const mapping = Object.entries({ x: '/time', y: `/${dataset}`, ...AXES[type] }).map(
    ([variable, source]) => ({ variable, source }),
  );
  const graph = { name, type, file_id: fileId, mapping };
  return (await succeed(account.post(`${account.workspace}/graphs/`, graph))).id;
}

export async function uploadGraphs(
  account: Account,
  { path, graphs, layout, settings }: Showing,
): Promise<Uploaded> {
  const { id: fileId } = await account.upload(path);
  const graphIds: string[] = [];
  for (const graph of graphs) graphIds.push(await addGraph({ account, fileId }, graph));
  await setPreferences(account, {
    graphLayoutSettings: { alwaysHideUnmapped: true, ...layout },
    graphSettings: settings,
  });
  return { account, fileId, graphIds };
}

/** `query` adds to the page's address, as in `&columns=8`. */
export async function showGraphs(
  page: Page,
  { account, fileId, graphIds }: Uploaded,
  query = '',
): Promise<GraphsPage> {
  await page.addInitScript(countPictures);
  await signIn(page.context(), account);
  await openScreen(page, account, `/research/graphs?files=${fileId}${query}`);
  await page.locator('[aria-busy=false] canvas').first().waitFor({ timeout: 120_000 });
  await page.locator('[aria-busy=true]').first().waitFor({ state: 'detached', timeout: 120_000 });
  await page.waitForTimeout(1000);
  const press = (name: RegExp): Promise<void> =>
    page.getByRole('button', { name }).first().dispatchEvent('click');
  return {
    subject: 'separatrix',
    page,
    openingMs: await page.evaluate<number>('window.openingMs'),
    boxes: await visiblePlots(page),
    start: () => press(/^Play$/),
    stop: () => press(/^Pause/),
    picturesDrawn: async () => (await page.evaluate<number>('window.pictures')) / graphIds.length,
  };
}

export async function openGraphs(
  { account, newPage }: Arena,
  showing: Showing,
): Promise<GraphsPage> {
  const uploaded = await uploadGraphs(account, showing);
  return showGraphs(await newPage(), uploaded);
}

export function expectVisible({ boxes }: GraphsPage, count: number): void {
  if (boxes.length !== count)
    throw new Error(`The page shows ${boxes.length} whole plots, not ${count}.`);
}
