/** The real Graphs page, playing twelve maps of one uploaded file. */
import type { Page } from '@playwright/test';
import { openScreen, signIn } from '../../tests/support/browser.ts';
import { hdf5File } from '../../tests/support/hdf5.ts';
import { register, succeed } from '../../tests/support/serverClient.ts';
import type { ServerProcess } from '../../tests/support/serverProcess.ts';
import type { CardBox, Contender } from './contender.ts';
import { fluxMaps, FRAMES, MAPS, NODES, R, TIMES, Z } from './workload.ts';

const NAMES = Array.from({ length: MAPS }, (_, index) => `map_${index + 1}`);
const LAYOUT = { columns: 4, cellAspectRatio: 5, alwaysHideUnmapped: true };

function mapsFile(): string {
  const maps = NAMES.map((name, index) => [
    name,
    {
      data: fluxMaps(index),
      shape: [FRAMES, NODES, NODES],
      units: 'Wb/rad',
      scales: ['time', 'z', 'r'],
    },
  ]);
  return hdf5File({
    time: { data: TIMES, units: 's' },
    r: { data: R, units: 'm' },
    z: { data: Z, units: 'm' },
    ...Object.fromEntries(maps),
  });
}

/** Counts the pictures that reach the page's canvases. */
function countPictures(): void {
  const { prototype } = ImageBitmapRenderingContext;
  const transfer = prototype.transferFromImageBitmap;
  const scope = Object.assign(window, { pictures: 0 });
  prototype.transferFromImageBitmap = function (bitmap) {
    scope.pictures++;
    transfer.call(this, bitmap);
  };
}

export async function separatrixContender(
  page: Page,
  server: ServerProcess,
): Promise<Contender & { boxes: CardBox[] }> {
  const account = await register(server.url);
  const file = await account.upload(mapsFile());
  for (const name of NAMES) {
    const sources = { x: '/time', extra_dimension1: '/r', extra_dimension2: '/z', y: `/${name}` };
    const mapping = Object.entries(sources).map(([variable, source]) => ({ variable, source }));
    await succeed(
      account.post(`${account.workspace}/graphs/`, { name, type: '2D', file_id: file.id, mapping }),
    );
  }
  await succeed(
    account.put('/me/preferences/', {
      preferences: JSON.stringify({ graphLayoutSettings: LAYOUT }),
    }),
  );

  await page.addInitScript(countPictures);
  await signIn(page.context(), account);
  await openScreen(page, account, `/research/graphs#${file.id}`);
  const play = page.getByRole('button', { name: 'Play', exact: true });
  await play.nth(MAPS - 1).waitFor();

  const canvases = await page.getByRole('img', { name: /^Plot of/ }).all();
  const boxes = await Promise.all(canvases.map(async (canvas) => (await canvas.boundingBox())!));
  if (
    boxes.length !== MAPS ||
    boxes.some(({ y, height }) => y + height > page.viewportSize()!.height)
  ) {
    throw new Error(`The page does not show ${MAPS} whole maps.`);
  }
  return {
    subject: 'separatrix',
    page,
    boxes,
    play: () => play.first().click(),
    pause: () => page.getByRole('button', { name: 'Pause all playing graphs' }).click(),
    picturesDrawn: async () => (await page.evaluate<number>('window.pictures')) / MAPS,
  };
}
