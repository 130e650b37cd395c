import { expect, test } from 'vitest';
import { onShot, openingQuery } from '../../src/web/graphs/savedViews/viewQuery.ts';

const read = (query: string) => [...new URLSearchParams(query)];

test('another shot replaces the first file that is not the reference, without its adjustments', () => {
  const rest = 'reference=id1&shift.id1=2&x.IP=0,1&formula=a%2Bb&formula=c';
  expect(read(onShot(`files=id1,id2,id3&shift.id2=1&flip.id2=1&${rest}`, 'id4'))).toEqual(
    read(`files=id1,id4,id3&${rest}`),
  );
  expect(onShot('files=id1&reference=id1', 'id2')).toBe('files=id2&reference=id2');
  expect(onShot('files=id1,id2', 'id2')).toBe('files=id1,id2');
  expect(onShot('time=1', 'id2')).toBe('time=1&files=id2');
});

test('a view opens without its deleted files, or with another shot in their place', () => {
  const view = {
    id: 'v',
    query: 'files=id1,id2,id3&reference=id3&flip.id3=1&span=0,1',
    files: ['id1', 'id2', 'id3'].map((id) => ({ id, deleted: id !== 'id2' })),
  };
  expect(openingQuery(view)).toBe('files=id2&span=0,1&view=v');
  expect(openingQuery(view, 'id4')).toBe('files=id4,id2&span=0,1&view=v');
});
