/** Opens the real Graphs page on custom graphs of one uploaded file. */
import type { Page } from '@playwright/test';
import { openScreen, signIn } from '../../tests/support/browser.ts';
import { setPreferences } from '../../tests/support/graphsPage.ts';
import { succeed } from '../../tests/support/serverClient.ts';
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

export interface GraphsPage extends Contender {
  /** The boxes of the plots that are wholly in the window. */
  boxes: CardBox[];
}

const AXES = {
  '0D': {},
  '1D': { extra_dimension: '/r' },
  '2D': { extra_dimension1: '/r', extra_dimension2: '/z' },
};

/** Counts the pictures that reach the page's canvases, and the batches that they come in. */
export function countPictures(): void {
  const { prototype } = CanvasRenderingContext2D;
  const put = prototype.putImageData;
  const scope = Object.assign(window, { pictures: 0, batches: 0 });
  const batch = new Set<HTMLCanvasElement>();
  prototype.putImageData = function (this: CanvasRenderingContext2D, ...patch: unknown[]) {
    if (batch.size === 0)
      queueMicrotask(() => {
        scope.pictures += batch.size;
        scope.batches++;
        batch.clear();
      });
    batch.add(this.canvas);
    Reflect.apply(put, this, patch);
  };
}

export async function visiblePlots(page: Page): Promise<CardBox[]> {
  const boxes = await page
    .locator('canvas')
    .evaluateAll((canvases) =>
      canvases.map((canvas) => canvas.getBoundingClientRect().toJSON() as CardBox),
    );
  return boxes.filter(({ y, height }) => y + height <= page.viewportSize()!.height);
}

export async function openGraphs(
  { account, newPage }: Arena,
  { path, graphs, layout, settings }: Showing,
): Promise<GraphsPage> {
  const file = await account.upload(path);
  for (const [name, type] of graphs) {
    const mapping = Object.entries({ x: '/time', y: `/${name}`, ...AXES[type] }).map(
      ([variable, source]) => ({ variable, source }),
    );
    await succeed(
      account.post(`${account.workspace}/graphs/`, { name, type, file_id: file.id, mapping }),
    );
  }
  await setPreferences(account, {
    graphLayoutSettings: { alwaysHideUnmapped: true, ...layout },
    graphSettings: settings,
  });

  const page = await newPage();
  await page.addInitScript(countPictures);
  await signIn(page.context(), account);
  await openScreen(page, account, `/research/graphs#${file.id}`);
  await page.locator('[aria-busy=false]').first().waitFor();
  await page.locator('[aria-busy=true]').first().waitFor({ state: 'detached', timeout: 120_000 });
  await page.waitForTimeout(1000);
  return {
    subject: 'separatrix',
    page,
    boxes: await visiblePlots(page),
    start: () =>
      page.getByRole('button', { name: 'Play', exact: true }).first().dispatchEvent('click'),
    stop: () => page.getByText('Pause all playing graphs').dispatchEvent('click'),
    picturesDrawn: async () => (await page.evaluate<number>('window.pictures')) / graphs.length,
  };
}

export function expectVisible({ boxes }: GraphsPage, count: number): void {
  if (boxes.length !== count)
    throw new Error(`The page shows ${boxes.length} whole plots, not ${count}.`);
}
