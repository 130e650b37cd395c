import { expect, test } from '../support/browser.ts';
import { card, MAPPED_ONLY, pictureOf, setPreferences } from '../support/graphsPage.ts';
import { hdf5File, linspace } from '../support/hdf5.ts';
import { centroid } from '../support/pictures.ts';

const NODES = 2049;
const FRAMES = 3;
const axis = linspace(1, 3, NODES);
const HOT = { column: 1301, row: 707 };
const [hotR, hotZ] = [HOT.column, HOT.row].map((index) => axis[index]);

/** The map is a gentle slope, and one cell is far hotter in every frame. */
const hotCellFile = () =>
  hdf5File({
    time: { data: linspace(0, 1, FRAMES), units: 's' },
    r: { data: axis, units: 'm' },
    z: { data: axis, units: 'm' },
    psi: {
      *blocks() {
        for (let frame = 0; frame < FRAMES; frame++) {
          const values = Float32Array.from(
            { length: NODES ** 2 },
            (_, i) => 0.001 * axis[i % NODES],
          );
          values[HOT.row * NODES + HOT.column] = 1;
          yield values;
        }
      },
      shape: [FRAMES, NODES, NODES],
      chunks: [1, NODES, NODES],
      units: 'Wb/rad',
      scales: ['time', 'z', 'r'],
    },
  });

test('one hot cell of a 2049² map shows at every zoom, still and playing, and hover is exact', async ({
  page,
  account,
  open,
}) => {
  const file = await account.upload(hotCellFile());
  await setPreferences(account, { ...MAPPED_ONLY, graphSettings: { legend: false } });
  const map = card(page, 'Poloidal flux map');

  for (const width of [2, 1.2, 0.5, 0.06, 0.01]) {
    const [x, y] = [hotR, hotZ].map((middle) =>
      Math.min(Math.max(middle - 0.4 * width, 1), 3 - width),
    );
    await open(
      `/research/graphs?files=${file.id}&time=0.5&x.MEP=${x},${x + width}&y.MEP=${y},${y + width}`,
    );
    const expectHotCell = () =>
      expect(async () => {
        const picture = await pictureOf(map);
        const area = picture.mapArea();
        // The slope lies within the lowest band, which is dark blue and has no green.
        const lit = picture
          .where(([red, green, blue]) => red > 40 || green > 40 || blue > 200)
          .filter(
            ([across, down]) =>
              across > area.left + 1 &&
              across < area.left + area.width - 2 &&
              down > area.top + 1 &&
              down < area.top + area.height - 2,
          );
        const [across, down] = centroid(lit);
        expect(
          [(across + 0.5 - area.left) / area.width, 1 - (down + 0.5 - area.top) / area.height],
          `width ${width}`,
        ).toEqual([
          expect.closeTo((hotR - x) / width, 1.4),
          expect.closeTo((hotZ - y) / width, 1.4),
        ]);
      }).toPass();
    await expectHotCell();
    await map.getByRole('button', { name: 'Play' }).click();
    await expect(map.getByRole('textbox')).toHaveValue('0');
    await expectHotCell();
  }

  // Sixteen bits cannot tell the values along the slope apart, so these come from the file.
  await open(`/research/graphs?files=${file.id}`);
  const { left, top, width, height } = (await pictureOf(map)).mapArea();
  await map.getByRole('button', { name: 'Play' }).click();
  await map.locator('canvas').hover({ position: { x: left + 0.3 * width, y: top + 0.2 * height } });
  await expect(async () => {
    const [, r, value] = /R ([\d.]+) m.*\d s\)\s*([\d.]+) mWb/s.exec(
      await map.getByRole('tooltip').innerText(),
    )!;
    expect(Number(value)).toBeCloseTo(Number(r), 2.5);
  }).toPass();
});
