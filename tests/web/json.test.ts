import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findJsonFault, parseJson, parseJsonFile } from '../../src/model/json.ts';

test.each([
  ['{\r\n  "ip": 1,\r\n}', 'Line 3, column 1: Remove the comma'],
  ['{"signals": [1, 2,]}', 'Line 1, column 19: Remove the comma'],
  ['{\n"ip": 1\n"b_tor": 2}', 'Line 3, column 1: A comma is missing'],
  ['{"ip": 1,5}', 'Use a point for decimals'],
  ['{"ip": NaN}', 'no NaN or Infinity'],
  ['{"ip": -Infinity}', 'no NaN or Infinity'],
  ['{"ip": None}', 'true, false or null'],
  ['{"ip": .5}', 'Write a number as'],
  ['{"ip": 5.}', 'Write a number as'],
  ['{"ip": 1.5d3}', 'Write a number as'],
  ['{"ip": −5}', 'minus sign'],
  ['{"ip":\u00A05}', 'invisible character'],
  ["{'ip': 1}", 'straight double quotes'],
  ['{“ip”: 1}', 'straight double quotes'],
  ['```json\n{}\n```', 'Remove the ``` lines'],
  ['{ip: 1}', 'need double quotes'],
  ['{"ip": 1 // A\n}', 'no comments'],
  ['{"a": "C:\\data"}', 'backslash'],
  ['{"ip": 1', 'ends before a closing }'],
  ['{}\n{}', 'Line 2, column 1: More follows'],
  [' \n', 'It is empty'],
])('%j is refused with its cause', (text, cause) => {
  expect(() => parseJson(text)).toThrow(cause);
});

test('a fault is found exactly where the text cannot be parsed', () => {
  const pieces = fc.constantFrom('', ...',:"\\{}[]0.-e \n\t\v\u00A0x'.split(''));
  fc.assert(
    fc.property(fc.json(), fc.nat(), pieces, (json, place, piece) => {
      const at = place % json.length;
      const text = json.slice(0, at) + piece + json.slice(at + 1);
      const fault = findJsonFault(text);
      if (fault) expect(() => JSON.parse(text)).toThrow(SyntaxError);
      else expect(parseJson(text)).toEqual(JSON.parse(text));
    }),
    { seed: 3, numRuns: 2000 },
  );
});

test('a file may have a byte order mark, but must be UTF-8', () => {
  expect(parseJsonFile(Buffer.from('\uFEFF{"a": "é"}'))).toEqual({ a: 'é' });
  expect(() => parseJsonFile(Buffer.from('{"a": "é"}', 'latin1'))).toThrow('not UTF-8');
});
