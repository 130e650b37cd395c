import { useHotkeys, type HotkeyItem } from '@mantine/hooks';
import { finishPolygon } from './editor/building.ts';
import {
  copy,
  deleteSelection,
  fitToView,
  mirrorSelection,
  nudge,
  paste,
  redo,
  selectAll,
  undo,
} from './editor/commands.ts';
import { cancel } from './editor/pointer.ts';
import type { Editor } from './editor/state.ts';

export interface Command {
  label: string;
  keys: string[];
  run: (editor: Editor) => void;
}

export const COMMANDS = {
  undo: { label: 'Undo', keys: ['mod+Z'], run: undo },
  redo: { label: 'Redo', keys: ['mod+Y', 'mod+shift+Z'], run: redo },
  copy: { label: 'Copy', keys: ['mod+C'], run: copy },
  paste: { label: 'Paste', keys: ['mod+V'], run: paste },
  selectAll: { label: 'Select all', keys: ['mod+A'], run: selectAll },
  delete: { label: 'Delete', keys: ['Backspace', 'Delete'], run: deleteSelection },
  mirror: { label: 'Mirror a copy about Z = 0', keys: ['M'], run: mirrorSelection },
  fit: { label: 'Fit to view', keys: ['F'], run: fitToView },
  cancel: { label: 'Cancel or deselect', keys: ['Escape'], run: cancel },
} satisfies Record<string, Command>;

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

const NUDGES = Object.entries(ARROWS).flatMap(([key, [x, y]]) => [
  { keys: [key], run: (editor: Editor) => nudge(editor, { x, y }) },
  { keys: [`shift+${key}`], run: (editor: Editor) => nudge(editor, { x: 10 * x, y: 10 * y }) },
]);

const OWN_ALL_KEYS =
  '[role=dialog], [role=menu], textarea, select, input:not([type=checkbox], [type=radio])';
/** These controls use arrows and other plain keys, but have no undo or clipboard of their own. */
const OWN_PLAIN_KEYS = '[role=slider], [role=tab], input';

function isForDrawing(event: KeyboardEvent): boolean {
  const target = event.target as Element;
  if (target.closest(OWN_ALL_KEYS)) return false;
  if (!event.ctrlKey && !event.metaKey)
    return event.key === 'Escape' || !target.closest(OWN_PLAIN_KEYS);
  return event.key !== 'c' || !getSelection()?.toString();
}

export function useShortcuts(editor: Editor): void {
  const bind = (key: string, run: (event: KeyboardEvent) => void): HotkeyItem => [
    key,
    (event) => isForDrawing(event) && run(event),
    { preventDefault: false },
  ];
  const commands = [...Object.values(COMMANDS), ...NUDGES].flatMap(({ keys, run }) =>
    keys.map((key) =>
      bind(key, (event) => {
        event.preventDefault();
        run(editor);
      }),
    ),
  );
  useHotkeys([...commands, bind('Enter', () => finishPolygon(editor))], []);
}
