import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { findFaults } from '../../src/geometry/replica/validation.ts';
import { outlineOf } from '../../src/model/replica/replica.ts';
import { writeReplica } from '../../src/model/replica/write.ts';
import { read } from '../builder/support.ts';
import { sharedPath } from '../support/shared.ts';

test('a drawing from another builder imports without faults, and exports as it was', () => {
  const file = JSON.parse(readFileSync(sharedPath('replicas/drawn-export.json'), 'utf8'));
  const replica = read(structuredClone(file));
  expect(findFaults(replica.shapes.map(outlineOf))).toEqual([]);
  expect(writeReplica(replica)).toEqual({ ...file, exportedAt: expect.any(String) });
});
