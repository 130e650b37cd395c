import { Button, Group, Stack, Text, TextInput } from '@mantine/core';
import { useDebouncedValue, useMediaQuery } from '@mantine/hooks';
import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { isFormulaId, MAX_SEARCHED_FILES } from '../../../model/formula/address.ts';
import { kindOf } from '../../../model/graphs/kinds.ts';
import type { GraphTemplate } from '../../../model/graphs/template.ts';
import { formatUnit } from '../../../plot/axis/quantity.ts';
import { createCustomGraph, editCustomGraph } from '../../api/graphs.ts';
import { queryClient } from '../../api/queryClient.ts';
import { Dialog } from '../../components/Dialog.tsx';
import { allFieldsValid } from '../../components/fields/validity.ts';
import { useWorkspace } from '../../shell/workspaceContext.ts';
import type { FormulaStart, ToolName } from '../dialogs.ts';
import type { LabelledFile } from '../fileLabels.ts';
import { useGraphs } from '../queries.ts';
import { CutTool } from './CutTool.tsx';
import { FormulaEditor } from './FormulaEditor.tsx';
import { Examples, FormulaPreview } from './FormulaPreview.tsx';
import classes from './formulas.module.css';
import { cardIdOf, formulaQuery, removeFormula, showFormula } from './pageFormulas.ts';
import { titleOfTool } from './ToolItems.tsx';
import {
  AgainstTool,
  HistoryTool,
  PointTool,
  RemapTool,
  SpectraTool,
  type ToolProps,
} from './tools.tsx';

const TYPING_PAUSE_MS = 250;
const MAX_NAME_LENGTH = 200;

const FIELDS: Record<Exclude<ToolName, 'cut'>, (props: ToolProps) => ReactNode> = {
  spectrogram: (props) => <SpectraTool name="spectrogram" {...props} />,
  spectrum: (props) => <SpectraTool name="spectrum" {...props} />,
  against: (props) => <AgainstTool {...props} />,
  history: (props) => <HistoryTool {...props} />,
  at: (props) => <PointTool {...props} />,
  remap: (props) => <RemapTool {...props} />,
};

function summaryOf(graph: GraphTemplate): string {
  const unit = graph.variables.find(({ variable }) => variable === 'y')?.unit;
  const measure = unit === '1' ? ', without a unit' : unit && `, in ${formatUnit(unit)}`;
  return `${kindOf(graph).label}${measure ?? ''}`;
}

interface Props {
  start: FormulaStart;
  files: LabelledFile[];
  onShown: (graph: GraphTemplate) => void;
  onClose: () => void;
}

export default function FormulaDialog({ start, files, onShown, onClose }: Props): ReactNode {
  const { tool, edited } = start;
  const { id: workspaceId, abilities } = useWorkspace();
  const { graphs = [] } = useGraphs(workspaceId);
  const stored = edited && graphs.find(({ key }) => key === edited.key);
  const replaced = edited && isFormulaId(edited.key) ? edited.computed!.formula : undefined;
  /** What the dialog itself last put into the editor, which closing does not lose. */
  const [written, setWritten] = useState(edited?.computed?.formula ?? '');
  const [text, setText] = useState(written);
  const [name, setName] = useState(stored?.name ?? '');
  const formula = text.trim();
  const [paused] = useDebouncedValue(text, TYPING_PAUSE_MS);
  const checked = useQuery({
    ...formulaQuery(workspaceId, paused.trim(), files),
    enabled: paused.trim() !== '',
    placeholderData: keepPreviousData,
  });
  const isCurrent = paused === text && formula !== '' && !checked.isPlaceholderData;
  const fault = isCurrent ? checked.data?.fault : undefined;
  const problem = isCurrent ? (fault?.message ?? checked.error?.message) : undefined;
  const graph = formula ? checked.data?.graph : undefined;

  const finish = useMutation({
    async mutationFn(isSaved: boolean) {
      const answer = await queryClient.fetchQuery(formulaQuery(workspaceId, formula, files));
      if (!answer.graph) return;
      if (!isSaved) {
        showFormula(formula, replaced);
        return onShown({ ...answer.graph, id: cardIdOf(formula) });
      }
      const body = {
        name: name.trim() || formula.slice(0, MAX_NAME_LENGTH),
        formula,
        file_ids: files.slice(0, MAX_SEARCHED_FILES).map(({ id }) => id),
      };
      const saved = await (stored
        ? editCustomGraph({ workspace_id: workspaceId, graph_id: stored.id, body })
        : createCustomGraph({ workspace_id: workspaceId, body }));
      await queryClient.invalidateQueries({ queryKey: ['graphs', workspaceId], exact: true });
      if (replaced) removeFormula(replaced);
      onShown(saved);
    },
    meta: { errorTitle: 'Error adding formula' },
  });
  /** A name is kept only by the workspace, so Enter saves a formula that has one. */
  const savesByDefault = abilities.mapGraphs && name.trim() !== '';
  function submit(isSaved = savesByDefault): void {
    if (formula && !finish.isPending && allFieldsValid()) finish.mutate(isSaved);
  }
  function write(next: string): void {
    setWritten(next);
    setText(next);
  }

  const names = { workspaceId, graphs, files };
  const toolProps = tool && { ...names, card: tool.card, onWrite: write };
  const preview = (
    <div className={classes.plot}>
      {graph && <FormulaPreview graph={graph} files={files} />}
      {!graph && !tool && <Examples onPick={formula ? undefined : write} />}
    </div>
  );
  const indent = text.length - text.trimStart().length;
  const canFinish = formula !== '' && !problem;
  return (
    <Dialog
      title={
        tool
          ? `${titleOfTool(tool.name)}: ${tool.card.name}`
          : edited
            ? 'Edit formula'
            : 'New formula'
      }
      size={860}
      fullScreen={useMediaQuery('(max-width: 48rem)')}
      edited={text !== written || name !== (stored?.name ?? '')}
      onClose={onClose}
    >
      <Stack gap="sm">
        {tool?.name === 'cut' && (
          <>
            <Text size="sm" c="dimmed">
              Drag on the map to draw a chord, or click a point for its trace.
            </Text>
            <CutTool {...toolProps!} preview={preview} />
          </>
        )}
        {tool && tool.name !== 'cut' && (
          <div className={classes.fields}>{FIELDS[tool.name](toolProps!)}</div>
        )}
        <div>
          <Text size="sm" fw={500} mb={2} aria-hidden>
            Formula
          </Text>
          <FormulaEditor
            formula={text}
            fault={fault && { ...fault, from: fault.from + indent, to: fault.to + indent }}
            names={names}
            takesFocus={!tool}
            onChange={setText}
            onEnter={submit}
          />
          <Text
            id="formula-status"
            role="status"
            size="xs"
            mt={6}
            mih="1.4em"
            c={problem ? 'var(--mantine-color-error)' : 'dimmed'}
          >
            {problem ?? (graph && summaryOf(graph))}
          </Text>
        </div>
        {tool?.name !== 'cut' && preview}
        <Group justify="flex-end" align="flex-end" gap="sm" mt="xs">
          {abilities.mapGraphs && (
            <TextInput
              label="Name in the workspace"
              flex="1 1 300px"
              maxLength={MAX_NAME_LENGTH}
              value={name}
              onChange={(event) => setName(event.currentTarget.value)}
              onKeyDown={(event) => event.key === 'Enter' && submit()}
            />
          )}
          <Button variant="default" onClick={onClose}>
            Cancel
          </Button>
          {abilities.mapGraphs && (
            <Button
              variant={savesByDefault ? 'filled' : 'default'}
              disabled={!canFinish}
              loading={finish.isPending && finish.variables}
              onClick={() => submit(true)}
            >
              Save to workspace
            </Button>
          )}
          <Button
            variant={savesByDefault ? 'default' : 'filled'}
            disabled={!canFinish}
            onClick={() => submit(false)}
          >
            Show on this page
          </Button>
        </Group>
      </Stack>
    </Dialog>
  );
}
