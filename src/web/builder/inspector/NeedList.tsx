import { Anchor, Button, Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { withOffers, type Need } from '../../../twins/drawn/needs.ts';
import { revealShape } from '../editor/commands.ts';
import { commit } from '../editor/state.ts';
import { useEditor } from '../editorContext.ts';
import { useShapeNames } from './shapeNames.ts';

const MAX_LISTED = 30;

interface Props {
  needs: Need[];
  height?: number;
  /**
   * Shows the shape that has the need. Without this, the needs are those of the shape on show, and
   * do not name it.
   */
  onReveal?: () => void;
}

export function NeedList({ needs, height, onReveal }: Props): ReactNode {
  const editor = useEditor();
  const names = useShapeNames();
  const accept = (accepted: Need[]): void =>
    commit(editor, withOffers(editor.getState().replica, accepted));
  function reveal(id: string): void {
    revealShape(editor, id);
    onReveal?.();
  }

  return (
    <Stack gap="sm">
      <Stack gap={6} mah={height} style={{ overflowY: 'auto' }}>
        {needs.slice(0, MAX_LISTED).map((need) => (
          <Group key={`${need.shapeId} ${need.message}`} justify="space-between" gap="xs">
            <Text size="xs">
              {onReveal && need.shapeId && (
                <Anchor
                  component="button"
                  type="button"
                  inherit
                  fw={600}
                  mr={6}
                  onClick={() => reveal(need.shapeId!)}
                >
                  {names.get(need.shapeId)}
                </Anchor>
              )}
              {need.message}
            </Text>
            {need.offer && (
              <Button size="compact-xs" variant="default" fw={500} onClick={() => accept([need])}>
                {need.offer.says}
              </Button>
            )}
          </Group>
        ))}
        {needs.length > MAX_LISTED && (
          <Text size="xs" c="dimmed">
            and {needs.length - MAX_LISTED} more
          </Text>
        )}
      </Stack>
      {needs.filter(({ offer }) => offer).length > 1 && (
        <Button size="xs" variant="light" onClick={() => accept(needs)}>
          Use all suggested values
        </Button>
      )}
    </Stack>
  );
}
