import { expect, test } from 'vitest';
import { expectClose, sharedWorkspace } from '../data/support.ts';
import { linspace } from '../support/hdf5.ts';
import { sharedPath } from '../support/shared.ts';
import { succeed } from '../support/server.ts';

const workspace = sharedWorkspace();
const sample = (path: string) => workspace.upload(sharedPath(`samples/${path}`));

test.each([
  'cf_unsigned_range.nc',
  'cf_unsigned_capital.nc',
  'cf_unpacked_range.nc',
  'pandas_table.h5',
  'pandas_timedelta.h5',
])('%s ramps to 1.2 MA in a second', async (name) => {
  const { data } = await (await sample(`conventions/${name}`)).json('IP');
  expectClose(data.x, linspace(0, 1, 11));
  expectClose(data.y, linspace(0, 1.2e6, 11), 20 / 1.2e6);
});

test('β_N in per cent is the usual number, and photon rates keep their unit', async () => {
  const file = await sample('conventions/units.nc');
  expectClose((await file.json('BETA_N')).data.y, Array(11).fill(2.5));
  for (const source of ['/dalpha', '/brightness']) {
    const mapping = [
      { variable: 'x', source: '/time' },
      { variable: 'y', source },
    ];
    const { id } = await succeed(
      workspace.account.post(`${workspace.account.workspace}/graphs/`, {
        name: source,
        type: '0D',
        file_id: file.id,
        mapping,
      }),
    );
    expectClose((await file.json(id)).data.y, Array(11).fill(1e15));
  }
});

test('a gyrokinetic run has no tokamak graph', async () => {
  expect((await sample('more-public/gx.out.nc')).graphs).toEqual([]);
});

test("SPARC's profiles are read from their blocks of text", async () => {
  const file = await sample('more-public/sparc_transp_20221013.txt');
  for (const [key, onAxis] of Object.entries({
    TE: 22_767.693,
    NE: 4.165_903_9e20,
    Q: 0.845_806_6,
  })) {
    expectClose((await file.json(key)).data.y.flat()[0], onAxis);
  }
});

test('CSV opens under the name of an HDF5 file', async () => {
  const { data } = await (await sample('forms/text_file.h5')).json('IP');
  expectClose([data.x[2], data.y[2] / 480e3], [0.1, 1]);
});
