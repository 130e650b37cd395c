import { compareWithNsfsim } from '../../scripts/nsfsim.ts';
import { expect, test } from '../support/browser.ts';
import { card, MAPPED_ONLY, pictureOf, SERIES, setPreferences } from '../support/graphsPage.ts';
import { centroid, isNear } from '../support/pictures.ts';
import { sharedPath } from '../support/shared.ts';
import { presetPayload, startRun, waitFor } from '../support/simulations.ts';

test('our repeat of the NSFsim run lies over it on the Graphs page', async ({
  page,
  account,
  open,
}) => {
  const sample = sharedPath('samples/public/nsfsim_example.hdf5');
  const { input } = await compareWithNsfsim(sample, false);
  const payload = { ...(await presetPayload(account, {}, { twin: 'nsfntt2024' })), input };
  const run = await waitFor(account, await startRun(account, payload));
  expect(run.status.name).toBe('done');
  await setPreferences(account, { ...MAPPED_ONLY, graphSettings: { legend: false } });
  const { id } = await account.upload(sample);
  await open(`/research/graphs?files=${id},${run.file.id}`);

  for (const name of ['Plasma boundary', 'Magnetic axis Z', 'Plasma current']) {
    const graph = card(page, name);
    const middles = async () => {
      const picture = await pictureOf(graph);
      return SERIES.map((colour) => centroid(picture.where(isNear(colour, 40)))[1]);
    };
    // Both are drawn, and at about the same height.
    await expect
      .poll(async () => (await middles()).reduce((a, b) => Math.abs(a - b)), { message: name })
      .toBeLessThan(40);
  }

  await open(`/research/graphs?files=${id},${run.file.id}&reference=${id}&time=0.002`);
  await expect(card(page, 'Electron temperature').getByText(/RMS difference .*eV/)).toBeVisible();
});
