/** Tells from the start of a file whether it is text, and whether that is a document or a program. */

export type TextKind = 'binary' | 'marred' | 'wide' | 'markup' | 'json' | 'code' | 'plain';

const INSPECTED_LENGTH = 8192;
/** Text has no control characters but tabs and the ends of lines, of pages and of a DOS file. */
const CONTROL = /[^\P{Cc}\t\n\r\f\cZ]/gu;

const MARKUP = /^\s*<(!|\?xml|[a-z][\w:-]*(>\s*<|>\s*$|\s[^>]*=))/im;
const JSON_START = /^\s*(\{\s*["}]|\[\s*([[{"\]]|-?\d[\d.e+-]*\s*[,\]]))/;
const CODE_LINE =
  /^(#! ?\/|#include [<"]|import [\w{*.]|from [\w.]+ import |(def|function|class) \w+ ?[(:{]|(const|let|var) \w+ =|[ \t]{0,20}(&[a-z]\w*\s*$|(subroutine|SUBROUTINE) \w+ ?\()|\w+ = (np\.array\(|[[{]))/m;

export function kindOfText(head: string): TextKind {
  const start = head.slice(0, INSPECTED_LENGTH);
  const controls = start.match(CONTROL) ?? [];
  if (controls.length > 0) {
    if (controls.length <= start.length / 50) return 'marred';
    // An encoding of two or four bytes a character puts zeros beside each letter and digit.
    const letters = start.match(/\0[ -~\t\r\n](?=\0)/g)?.length ?? 0;
    return 5 * letters > start.length ? 'wide' : 'binary';
  }
  const first = start.trimStart().slice(0, 400);
  if (first.startsWith('<') && MARKUP.test(first)) return 'markup';
  if (JSON_START.test(first)) return 'json';
  return CODE_LINE.test(start) ? 'code' : 'plain';
}
