import { beforeAll, describe, expect, test } from 'vitest';
import { succeed } from '../support/server.ts';
import { discharge, dischargeFile } from '../support/hdf5.ts';
import { detailOf, expectClose, sharedWorkspace, type Uploaded } from './support.ts';

const workspace = sharedWorkspace();
const shot = discharge();
let file: Uploaded;
beforeAll(async () => {
  file = await workspace.upload(dischargeFile());
});

test('the catalogue is public, ordered, and has the documented keys', async () => {
  const visitor = workspace.server.client();
  const graphs = await succeed(visitor.get('/dicts/graph_templates'));
  const groups = await succeed(visitor.get('/dicts/group_templates'));
  expect(graphs.length).toBeGreaterThanOrEqual(50);
  const keys = 'IP TE TI NE Q MEP PBP TCV TCC TCL MCE XP1PE XP2PE'.split(' ');
  expect(graphs.map(({ key }) => key)).toEqual(expect.arrayContaining(keys));
  expect([...new Set(graphs.map(({ group }) => group.id))]).toEqual(groups.map(({ id }) => id));
});

test('an upload arrives mapped', () => {
  const keys = 'IP TE MEP PBP MCE XP1PE TCL TCV TCC COIL_CURRENTS PSI_AXIS PSI_BOUNDARY';
  expect(file.graphs).toEqual(expect.arrayContaining(keys.split(' ')));
});

describe('JSON', () => {
  test('a trace', async () => {
    const { data, units, shape, graph, mapping } = await file.json('IP');
    expect({ units, shape, key: graph.key }).toEqual({
      units: { x: 's', y: 'A' },
      shape: [21],
      key: 'IP',
    });
    expect(mapping).toContainEqual(expect.objectContaining({ variable: 'y', source: '/ip' }));
    expectClose(data.x, shot.times);
    expectClose(data.y, shot.times.map(shot.ip));
  });

  test('a profile is [t][i], a map [t][z][r] and a curve [t][point] of [R, Z]', async () => {
    const profile = (await file.json('TE')).data;
    expectClose(profile.extra_dimension, shot.rho);
    expectClose(
      profile.y[7],
      shot.rho.map((rho) => shot.te(shot.times[7], rho)),
    );
    const map = await file.json('MEP');
    expect(map.shape).toEqual([21, 49, 33]);
    expectClose([map.data.extra_dimension1, map.data.extra_dimension2], [shot.r, shot.z]);
    const psi = shot.z.map((z) => shot.r.map((r) => shot.psi(shot.times[7], r, z)));
    expectClose(map.data.y[7], psi, 1e-6);
    expectClose((await file.json('PBP')).data.y[7], shot.boundary(shot.times[7]));
    expect((await file.json('MCE')).data.y[7]).toEqual([shot.axis(shot.times[7])]);
  });

  test.each(['IP', 'TE', 'MEP', 'PBP'])('the query acts on time in %s', async (key) => {
    const times = async (query: string) => (await file.json(key, query)).data.x;
    expect(await times('first_frame=True')).toEqual([0]);
    expect(await times('x_min=0.5&x_max=0.6')).toEqual([0.5, 0.55, 0.6]);
    expect(await times('x_min=0.5&first_frame=1')).toEqual([0.5]);
    expect(await times('x_min=5')).toEqual([]);
    for (const limit of [1, 2, 3, 5, 20]) {
      const { length } = await times(`limit=${limit}`);
      expect(length).toBeLessThanOrEqual(limit);
      expect(length).toBeGreaterThan(0);
    }
  });

  test('series picks one of a family', async () => {
    const { series_names, data } = await file.json('COIL_CURRENTS', 'series=3');
    expect(series_names).toEqual(['PF1', 'PF2', 'PF3', 'PF4', 'PF5']);
    expectClose(
      data.y,
      shot.times.map((t) => shot.coilCurrent(t, 3)),
    );
    const past = await workspace.account.get(`${file.graph('COIL_CURRENTS')}/?series=5`);
    expect([past.status, detailOf(past)]).toEqual([400, 'series is 5, but they run from 0 to 4.']);
  });

  test('an unmapped or unknown graph is a 404', async () => {
    for (const key of ['ZEFF', 'NOTHING']) {
      expect((await workspace.account.get(file.graph(key))).status).toBe(404);
    }
  });
});

describe('typed arrays', () => {
  test('frames come in windows, with all times in the first', async () => {
    const first = await file.arrays('MEP', 'count=2&v=any');
    expect(first).toMatchObject({ kind: 'frames', frameCount: 21, start: 0 });
    expectClose(first.times, shot.times);
    const last = await file.arrays('MEP', 'start=19&count=256');
    expect(last.frames).toHaveLength(2);
    const { values, offset } = last.frames[1];
    expect(values).toBeInstanceOf(Float32Array);
    expect(offset + values[10 * 33 + 4]).toBeCloseTo(shot.psi(1, shot.r[4], shot.z[10]), 5);
  });

  test('a trace window has one sample beyond each end', async () => {
    const { series, timeRange } = await file.arrays('IP', 'x_min=0.42&x_max=0.52');
    expect(timeRange).toEqual([0, 1]);
    expectClose(series[0].x, [0.4, 0.45, 0.5, 0.55]);
  });

  test('the extent spans all frames', async () => {
    const extent = await succeed(workspace.account.get(`${file.graph('TE')}/extent/`));
    expect(extent).toEqual({ horizontal: [0, 1], vertical: [50, 3050], colour: null });
  });
});
