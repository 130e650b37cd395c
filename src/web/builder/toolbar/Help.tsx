import { Table, Text } from '@mantine/core';
import { IconHelp } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { COMMANDS } from '../shortcuts.ts';
import { ToolPopover } from './ToolPopover.tsx';

const GESTURES = [
  ['Zoom', 'Scroll'],
  ['Pan', 'Alt-drag or middle-drag'],
  ['Extend the selection', 'Shift-click or Shift-drag'],
  ['Move by 1 or 10 mm', 'Arrows, Shift+arrows'],
  ['Move only up or only sideways', 'Hold Alt or Meta'],
  ['Add or remove a point', 'Alt-click'],
  ['Add a curve point', 'Alt+Shift-click'],
  ['Keep aspect, or a curve symmetric', 'Hold Shift'],
];

const SHORTCUTS = Object.values(COMMANDS).map(({ label, keys }) => [
  label,
  keys.join(', ').replaceAll('mod', 'Ctrl').replaceAll('shift', 'Shift'),
]);

export function Help(): ReactNode {
  return (
    <ToolPopover label="Help" icon={IconHelp} width={420}>
      <Text size="xs" c="dimmed">
        Lengths are in millimetres and angles in degrees. R runs to the right and Z upwards. On a
        Mac, Cmd stands for Ctrl.
      </Text>
      <Table fz="xs" verticalSpacing={3} horizontalSpacing={0}>
        <Table.Tbody>
          {[...GESTURES, ...SHORTCUTS].map(([action, how]) => (
            <Table.Tr key={action}>
              <Table.Td>{action}</Table.Td>
              <Table.Td c="dimmed" ta="right">
                {how}
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </ToolPopover>
  );
}
