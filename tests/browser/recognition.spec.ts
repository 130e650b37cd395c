import { expect, expectAccessible, test } from '../support/browser.ts';
import { ellipticPlasma } from '../support/ellipticPlasma.ts';
import {
  card,
  chooseFromMenu,
  downloaded,
  MAPPED_ONLY,
  setPreferences,
} from '../support/graphsPage.ts';
import { hdf5File } from '../support/hdf5.ts';
import { succeed } from '../support/serverClient.ts';

test('one equilibrium in two conventions has no difference, and the cards say why', async ({
  page,
  account,
  open,
}) => {
  const upload = (cocos: number) =>
    account.upload(hdf5File(ellipticPlasma({ cocos }).tree, `cocos${cocos}.h5`));
  const first = await upload(11);
  const second = await upload(3);
  await setPreferences(account, MAPPED_ONLY);
  await open(`/research/graphs?files=${first.id},${second.id}&reference=${first.id}`);
  const map = card(page, 'Poloidal flux map');
  await expect(
    map.getByRole('img', { name: 'cocos11.h5: COCOS 11. cocos3.h5: COCOS 3' }),
  ).toBeVisible();
  const note = 'cocos3.h5: sign reversed, from COCOS 3 to the COCOS 11 of cocos11.h5';
  await expect(map).toContainText(note);
  await expect(card(page, 'Safety factor')).toContainText(`${note} · cocos3.h5: RMS difference 0`);
  await expect(card(page, 'Plasma current')).toContainText('cocos3.h5: RMS difference 0');
  await expect(card(page, 'Plasma current')).not.toContainText('reversed');
  await expectAccessible(page);

  const table = await downloaded(page, () =>
    chooseFromMenu(page, 'Poloidal flux map', 'Download CSV'),
  );
  const [header, ...rows] = table
    .toString()
    .trim()
    .split('\n')
    .map((line) => line.split(','));
  const column = header.findIndex((name) => name.includes('Δ'));
  expect(Math.max(...rows.map((row) => Math.abs(Number(row[column]))))).toBeLessThan(1e-7);
});

test('profiles against different coordinates get a card each, until one is said to be the other', async ({
  page,
  account,
  open,
}) => {
  const upload = (name: string, coordinate: object) =>
    account.upload(
      hdf5File({ [name]: coordinate, te: { data: [900, 500, 100], units: 'eV' } }, `${name}.h5`),
    );
  const files = [
    await upload('R', { data: [1.7, 1.9, 2.1], units: 'm' }),
    await upload('rho_tor', [0, 0.5, 1]),
    await upload('psi_n', [0, 0.5, 1]),
  ];
  await setPreferences(account, MAPPED_ONLY);
  await open(`/research/graphs?files=${files.map(({ id }) => id).join()}&reference=${files[1].id}`);
  const titles = page.locator('section h2');
  await expect(titles).toHaveText([/against ρ$/, /against R$/, /against ψN$/]);
  await expect(card(page, 'Electron temperature against R')).toContainText(
    'the reference has another coordinate',
  );

  await chooseFromMenu(page, 'Electron temperature against ψN', 'Data mapping');
  await expect(page.getByRole('tab', { selected: true })).toHaveText('psi_n.h5');
  const picker = page.getByRole('combobox', { name: 'Kind of radial coordinate' });
  await expect(picker).toHaveValue(/^ψN/);
  await picker.click();
  await page.getByRole('option', { name: /^ρ_tor/ }).click();
  await page.getByRole('button', { name: 'Save Mapping' }).click();
  await expect(titles).toHaveText([/against ρ$/, /against R$/]);
  await expect(card(page, 'Electron temperature against ρ')).toContainText(
    'psi_n.h5: RMS difference 0',
  );
});

test('a graph in doubt gives its reason, and one click takes the suggestion', async ({
  page,
  account,
  open,
}) => {
  const file = await account.upload(
    hdf5File({ time: { data: [0, 1], units: 's' }, ip: [0.4, 1.2], q95: [3, 4] }),
  );
  await open(`/research/graphs#${file.id}`);
  await page
    .getByRole('button', { name: /not mapped to this file \(1 with a suggestion\)/ })
    .click();
  const current = card(page, 'Plasma current');
  await expect(current).toContainText(
    '/ip would be about 1.2 A, which is too small to trust. It may be in MA.',
  );
  await expectAccessible(page);
  await current.getByRole('button', { name: 'Use suggestion' }).click();
  await expect(current.locator('canvas')).toBeVisible();
  const served = await succeed(account.get(`${account.workspace}/files/${file.id}/graphs/IP/`));
  expect(served).toMatchObject({ data: { y: [4e5, 1.2e6] }, assumed_units: ['y'] });
});
