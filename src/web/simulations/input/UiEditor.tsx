import { Accordion, Alert, Badge, Box, Button, Group, Stack, Text } from '@mantine/core';
import { useLocalStorage } from '@mantine/hooks';
import { useCallback, useDeferredValue, useMemo, type ReactNode } from 'react';
import { ignoredFields } from '../../../model/simulation/enabling.ts';
import { FIELD_GROUPS, INPUT_FIELDS, type InputField } from '../../../model/simulation/fields.ts';
import { Notices } from '../Notices.tsx';
import classes from '../simulations.module.css';
import { BLOCKS } from '../steps/blocks.ts';
import { StepSection } from '../steps/StepSection.tsx';
import { stepsOf, type Draft, type DraftStep } from './draft.ts';
import { FieldRow } from './FieldRow.tsx';
import { placeIssues } from './issuePlaces.ts';
import { checkFields, checkInput, messageAt } from './validation.ts';

interface Props {
  draft: Draft;
  circuits: string[];
  onChange: (change: (draft: Draft) => Draft) => void;
}

const GROUPS = FIELD_GROUPS.map(({ title, subtitle, fields }) => ({
  title: subtitle ? `${title} / ${subtitle}` : title,
  fields,
}));
const SECTIONS = [...GROUPS, ...BLOCKS].map(({ title }) => title);

const isKnown = (key: string): boolean =>
  Object.hasOwn(INPUT_FIELDS, key) || key === 'steps' || key.endsWith('_comment');

function Section({
  title,
  errors,
  children,
}: {
  title: string;
  errors: number;
  children: ReactNode;
}): ReactNode {
  return (
    <Accordion.Item value={title}>
      <Accordion.Control>
        <Group gap="sm" component="span">
          <Text span size="sm" fw={600}>
            {title}
          </Text>
          {errors > 0 && (
            <Badge component="span" color="red">
              {errors} to fix
            </Badge>
          )}
        </Group>
      </Accordion.Control>
      <Accordion.Panel>{children}</Accordion.Panel>
    </Accordion.Item>
  );
}

export function UiEditor({ draft, circuits, onChange }: Props): ReactNode {
  const stored = { getInitialValueInEffect: false };
  const [expanded, setExpanded] = useLocalStorage({
    key: 'simulationEditor.expanded',
    defaultValue: [SECTIONS[0], BLOCKS[0].title],
    ...stored,
  });
  const [showsComments, setShowsComments] = useLocalStorage({
    key: 'simulationEditor.comments',
    defaultValue: true,
    ...stored,
  });
  const issues = useMemo(() => checkFields(draft, circuits.length), [draft, circuits]);
  const ignored = ignoredFields(draft);
  const steps = stepsOf(draft);
  const unknown = Object.keys(draft).filter((key) => !isKnown(key));
  const setField = useCallback(
    (field: InputField, value: unknown) => onChange((before) => ({ ...before, [field]: value })),
    [onChange],
  );
  const setSteps = (changed: DraftStep[]): void =>
    onChange((before) => ({ ...before, steps: changed }));
  const commentOn = (field: InputField): string => {
    const own = draft[`${field}_comment`];
    return typeof own === 'string' ? own : INPUT_FIELDS[field].comment;
  };
  // Checking every step of a long input takes a while, so the tables do not wait for it.
  const checked = useDeferredValue(draft);
  const stepIssues = useMemo(
    () => placeIssues(checkInput(checked, circuits.length).issues, checked, circuits),
    [checked, circuits],
  );

  return (
    <Stack gap="sm">
      <Group gap="sm" justify="flex-end">
        <Button size="xs" variant="default" onClick={() => setShowsComments(!showsComments)}>
          {showsComments ? 'Hide comments' : 'Show comments'}
        </Button>
        <Button size="xs" variant="default" onClick={() => setExpanded(SECTIONS)}>
          Expand all
        </Button>
        <Button size="xs" variant="default" onClick={() => setExpanded([])}>
          Collapse all
        </Button>
      </Group>
      <Accordion
        multiple
        variant="contained"
        order={2}
        transitionDuration={0}
        value={expanded}
        onChange={setExpanded}
        classNames={{ item: classes.group }}
      >
        {GROUPS.map(({ title, fields }) => (
          <Section
            key={title}
            title={title}
            errors={fields.filter((field) => messageAt(issues, field)).length}
          >
            <div className={classes.fields}>
              {fields.map((field) => (
                <FieldRow
                  key={field}
                  field={field}
                  value={draft[field]}
                  comment={showsComments ? commentOn(field) : undefined}
                  error={messageAt(issues, field)}
                  ignored={ignored.has(field)}
                  onChange={setField}
                />
              ))}
            </div>
          </Section>
        ))}
        {BLOCKS.map((block) => {
          const faults = stepIssues
            .filter((issue) => issue.block === block)
            .map(({ text }) => text);
          return (
            <Section key={block.name} title={block.title} errors={faults.length}>
              {!steps && (
                <Text size="sm" c="dimmed">
                  steps is not a list of objects. Correct it in the JSON Editor.
                </Text>
              )}
              {steps && expanded.includes(block.title) && (
                <StepSection
                  {...{ block, draft, steps, circuits, showsComments }}
                  onChange={setSteps}
                />
              )}
              {faults.length > 0 && (
                <Box mt="sm">
                  <Notices title="To fix" color="red" lines={faults} />
                </Box>
              )}
            </Section>
          );
        })}
      </Accordion>
      {unknown.length > 0 && (
        <Alert color="gray" p="sm" title="Not supported in the UI editor">
          {unknown.slice(0, 20).join(', ')}. The simulator ignores these keys; the JSON Editor shows
          them.
        </Alert>
      )}
    </Stack>
  );
}
