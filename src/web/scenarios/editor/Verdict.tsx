import { Alert, Button, Center, Group, Loader, Stack, Text } from '@mantine/core';
import { IconAlertTriangle, IconCircleCheck } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { adviceFor, withCurrentScaled } from '../../../twins/scenarios/nearest.ts';
import type { DesignState } from '../design/useDesign.ts';
import { useCanEdit, useDocumentState, useEdit } from './editorContext.ts';

function Advice({
  design: { isSearching, nearest_share: share },
}: {
  design: DesignState;
}): ReactNode {
  const scenario = useDocumentState(({ content }) => content);
  const edit = useEdit();
  const canEdit = useCanEdit();
  if (isSearching)
    return (
      <Group gap="sm" wrap="nowrap">
        <Loader size={14} color="gray" flex="none" />
        <Text inherit>Looking for the nearest current that can be met…</Text>
      </Group>
    );
  return (
    <Group gap="sm">
      <Text inherit fw={600}>
        {adviceFor(scenario, share)}
      </Text>
      {share && canEdit && (
        <Button
          size="compact-sm"
          variant="default"
          onClick={() => edit((before) => withCurrentScaled(before, share))}
        >
          Use that current
        </Button>
      )}
    </Group>
  );
}

/** Says in one line whether the scenario as it is now can be met. */
export function Verdict({ design }: { design: DesignState }): ReactNode {
  const { isCurrent, shortfalls, refusal } = design;
  const [icon, text] = !isCurrent
    ? [<Loader key="busy" size={16} />, 'Designing the pulse…']
    : refusal || shortfalls.length > 0
      ? [
          <IconAlertTriangle key="unmet" size={18} color="var(--mantine-color-orange-text)" />,
          refusal ? 'It cannot be designed' : 'It cannot be met',
        ]
      : [
          <IconCircleCheck key="met" size={18} color="var(--mantine-color-teal-text)" />,
          'The coils can hold it, within their ratings',
        ];
  return (
    <Group gap="sm" wrap="nowrap" maw="100%" role="status" aria-label="Design">
      <Center flex="none">{icon}</Center>
      <Text size="sm" flex="none">
        {text}
      </Text>
      {isCurrent && (
        <Text size="sm" c="dimmed" truncate>
          {refusal ?? shortfalls[0]}
        </Text>
      )}
    </Group>
  );
}

/** Says why not. It stands below the charts, which must not move under a drag. */
export function Shortfalls({ design }: { design: DesignState }): ReactNode {
  const { isCurrent, shortfalls, refusal } = design;
  if (!isCurrent || (!refusal && shortfalls.length === 0)) return null;
  return (
    <Alert color="orange" icon={<IconAlertTriangle size={20} />}>
      <Stack gap="xs">
        {(refusal ? [refusal] : shortfalls).map((shortfall) => (
          <Text key={shortfall} inherit>
            {shortfall}
          </Text>
        ))}
        {!refusal && <Advice design={design} />}
      </Stack>
    </Alert>
  );
}
