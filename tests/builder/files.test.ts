import { expect, test } from 'vitest';
import { DEFAULT_PLASMA_SHAPE, newShape } from '../../src/model/replica/replica.ts';
import { writeReplica } from '../../src/model/replica/write.ts';
import { startTestServer } from '../support/server.ts';
import { register } from '../support/serverClient.ts';
import { read, rectangle, smallMachine, vertices } from './support.ts';

function file() {
  const shapes = [...smallMachine(), newShape('probe', vertices([1, 2], [3, 4]), { name: 'BP1' })];
  shapes[0].thickness = 4;
  shapes[3].connection = { circuit: 'PF1', winding: 1 };
  shapes[4].connection = { circuit: 'PF1', winding: -1 };
  const discharge = { plasmaCurrent: -2e5, toroidalField: 1 };
  return JSON.parse(
    JSON.stringify(writeReplica({ shapes, plasmaShape: DEFAULT_PLASMA_SHAPE, discharge })),
  );
}

test('a file reads back whole, with our additions under one key and unknown metadata kept', () => {
  const written = file();
  written.shapes[2].metadata.supplier = 'workshop';
  expect(Object.keys(written)).toEqual([
    'version',
    'exportedAt',
    'shapes',
    'plasmaShape',
    'separatrix',
  ]);
  for (const shape of written.shapes)
    expect(Object.keys(shape)).toEqual(['element', 'points', 'metadata']);
  expect(writeReplica(read(written))).toEqual({ ...written, exportedAt: expect.any(String) });
});

test.each([
  [
    (f) => (f.shapes[7].points[1].y = '4,5'),
    'Shape 8 (Probe "BP1"): point 2, y must be of type number.',
  ],
  [
    (f) => (f.shapes[2].metadata.turns = 'ten'),
    'Shape 3 (Coil): metadata.turns must be of type number.',
  ],
  [(f) => (f.shapes[2].element = 'magnet'), 'Shape 3: element must be one of vessel, limiter'],
  [(f) => delete f.shapes[1].points, 'Shape 2 (Limiter): points is missing.'],
  [(f) => f.shapes[2].points.pop(), 'Shape 3 (Coil): points must hold 4, not 3.'],
  [
    (f) => (f.shapes[2].points = vertices([0, 0], [9, 9], [9, 0], [0, 9])),
    'must run in order around',
  ],
  [
    (f) => (f.shapes[0].points[3].isCurveControl = true),
    'Shape 1 (Vessel): point 3 is a curve point next to another',
  ],
  [
    (f) => f.shapes.push({ element: 'limiter', points: rectangle(0, 0, 9, 9) }),
    'Shape 9 (Limiter): a replica has at most one',
  ],
  [(f) => (f.separatrix.circuits[0].coils[0].shape = 1), 'names shape 2, which is not a coil'],
  [(f) => (f.plasmaShape.R = null), 'plasmaShape.R must be of type number.'],
  [(f) => (f.version = '2.0.0'), 'version is 2.0.0'],
])('a fault is named: %#', (damage, message) => {
  const damaged = file();
  damage(damaged);
  expect(() => read(damaged)).toThrow(message);
});

test('of two saves from one revision of the cloud list, one is refused', async () => {
  const server = await startTestServer();
  const account = await register(server.url);
  const path = '/me/replica_builder_persistence/';
  const { body, headers } = await account.get(path);
  expect(body).toEqual({ persistence: '' });

  const stale = { 'if-match': headers.get('etag') };
  const saves = await Promise.all(
    ['["a"]', '["b"]'].map((persistence) => account.send('PUT', path, { persistence }, stale)),
  );
  expect(saves.map(({ status }) => status).sort((a, b) => a - b)).toEqual([200, 412]);
  const kept = await account.get('/me/replica-builder/persistence');
  expect(kept.body).toEqual(saves.find(({ status }) => status === 200).body);
  expect(
    (
      await account.send(
        'PUT',
        path,
        { persistence: '[]' },
        { 'if-match': kept.headers.get('etag') },
      )
    ).status,
  ).toBe(200);
  expect((await (await register(server.url)).get(path)).body).toEqual({ persistence: '' });
  await server.close();
});
