/** Reads JSON that a person wrote, and says in their terms where it is broken. */
import { printParseErrorCode, visit } from 'jsonc-parser';

export interface JsonFault {
  offset: number;
  message: string;
}

const NO_COMMENTS = 'JSON has no comments. Remove this one.';
const BAD_TEXT = 'A text in double quotes must end on its line, with any tab written as \\t.';
const BAD_ESCAPE = 'A backslash in a text must be doubled.';

const CAUSES: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  PropertyNameExpected: 'A key in double quotes is expected.',
  ValueExpected: 'A value is missing.',
  ColonExpected: 'A colon is missing after the key.',
  CommaExpected: 'A comma is missing.',
  CloseBraceExpected: 'The text ends before a closing }.',
  CloseBracketExpected: 'The text ends before a closing ].',
  EndOfFileExpected: 'More follows the end of the JSON. A file holds one value.',
  InvalidCommentToken: NO_COMMENTS,
  UnexpectedEndOfComment: NO_COMMENTS,
  UnexpectedEndOfString: BAD_TEXT,
  InvalidCharacter: BAD_TEXT,
  InvalidUnicode: BAD_ESCAPE,
  InvalidEscapeCharacter: BAD_ESCAPE,
};

/**
 * Each pattern is matched against the text around the fault, in which a NUL marks the fault itself.
 * The first one that matches gives the cause.
 */
const COMMON_MISTAKES: [RegExp, string][] = [
  [/\0(#|\/[/*])/, NO_COMMENTS],
  [/\0['‘’“”„]/, 'Keys and texts need straight double quotes (").'],
  [/,\s*\0[\]}]/, 'Remove the comma before this closing bracket.'],
  [/:\s*-?\d+,\0\d/, 'Use a point for decimals, not a comma.'],
  [/\0-?(nan|inf)/i, 'JSON has no NaN or Infinity. Write a number, or null for no value.'],
  [/\0(True|False|None|TRUE|FALSE|NULL)\b/, 'Write true, false or null, in lower case.'],
  [/\0```/, 'Remove the ``` lines around the JSON.'],
  [/\0[−–]/, 'Write a minus sign as a hyphen (-).'],
  [/\0[\u00A0\u200B\u202F\uFEFF]/, 'Remove the invisible character, such as a no-break space.'],
  [/\0([+.]\d|-\.|-?\d+\.(?!\d))|\d\0[\ddD_]/, 'Write a number as 0.5, -2 or 1e-3.'],
];
const CONTEXT_LENGTH = 200;

/** Finds the first syntax error, if there is one. */
export function findJsonFault(text: string): JsonFault | undefined {
  if (text.trim() === '') return { offset: 0, message: 'It is empty.' };
  let fault: JsonFault | undefined;
  function onError(code: number, offset: number, size: number, line: number, column: number): void {
    const start = Math.max(0, offset - CONTEXT_LENGTH);
    const end = offset + CONTEXT_LENGTH;
    const around = `${text.slice(start, offset)}\0${text.slice(offset, end)}`;
    const cause =
      COMMON_MISTAKES.find(([pattern]) => pattern.test(around))?.[1] ??
      CAUSES[printParseErrorCode(code)] ??
      `${text.slice(offset, offset + Math.min(size, 30))} is not JSON. Keys and texts need double quotes.`;
    fault = { offset, message: `Line ${line + 1}, column ${column + 1}: ${cause}` };
    throw new SyntaxError(fault.message);
  }
  try {
    visit(text, { onError }, { disallowComments: true });
  } catch {
    // The visitor has no other way to stop at the first fault.
    return fault ?? { offset: 0, message: 'It is nested too deeply.' };
  }
  return undefined;
}

/** Parses JSON, or throws a `SyntaxError` that names the line and the cause. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new SyntaxError(findJsonFault(text)?.message ?? String(error), { cause: error });
  }
}

/** Parses the bytes of a JSON file as `parseJson` does. A byte order mark is skipped. */
export function parseJsonFile(bytes: Uint8Array): unknown {
  let text: string;
  try {
    text = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch (error) {
    throw new Error('It is not UTF-8 text. Save it again as UTF-8.', { cause: error });
  }
  return parseJson(text);
}
