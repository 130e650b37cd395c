import { Code, Text, UnstyledButton } from '@mantine/core';
import { Fragment, useMemo, useState, type ReactNode } from 'react';
import type { GraphTemplate } from '../../../model/graphs/template.ts';
import type { CardReply } from '../../../plot/card/request.ts';
import type { Zoom } from '../../plots/gestures.ts';
import { PlotSurface } from '../../plots/PlotSurface.tsx';
import { Progress } from '../card/CardNotices.tsx';
import { STARTING } from '../card/CardPlot.tsx';
import { cardsOf, hasGraph } from '../cards.ts';
import type { LabelledFile } from '../fileLabels.ts';
import { useCardSpec } from '../view/useCardSpec.ts';
import classes from './formulas.module.css';

const EXAMPLES = {
  'W / (P_OHM + P_AUX)': 'Graphs by their keys',
  'derivative(smooth(IP, 5 [ms]))': 'Units in brackets',
  'bandpass(PROBES[0], 1 [kHz], 20 [kHz])': 'One signal of a family',
  'at(TE, 0.5) / max(TE)': 'Numbers from a profile',
};

/** An example can be picked only while that replaces nothing. */
export function Examples({ onPick }: { onPick?: (formula: string) => void }): ReactNode {
  return (
    <div className={classes.note}>
      <div className={classes.examples}>
        {Object.entries(EXAMPLES).map(([formula, meaning]) => (
          <Fragment key={formula}>
            <UnstyledButton disabled={!onPick} onClick={() => onPick?.(formula)}>
              <Code>{formula}</Code>
            </UnstyledButton>
            <Text size="xs" c="dimmed">
              {meaning}
            </Text>
          </Fragment>
        ))}
      </div>
      <Text size="xs" c="dimmed" mt="xs">
        Type "/ for a dataset of the file. Ctrl+Space lists all graphs and functions.
      </Text>
    </div>
  );
}

interface Props {
  graph: GraphTemplate;
  files: LabelledFile[];
}

function Plot({ graph, files }: Props): ReactNode {
  const card = useMemo(() => cardsOf(graph, files)[0], [graph, files]);
  const spec = useCardSpec(card, files);
  const [status, setStatus] = useState(STARTING);
  const [zoom, setZoom] = useState<Zoom>();
  const [error, setError] = useState<string>();
  const onReply = ({ status: next }: CardReply): void =>
    setStatus((shown) => (JSON.stringify(shown) === JSON.stringify(next) ? shown : next));
  const reasons = status.failures.map(({ fileName, message }) => `${fileName}: ${message}`);
  const showsNothing = !!error || reasons.length >= spec().files.length;
  return (
    <>
      <PlotSurface
        label="Preview of the formula"
        spec={() => ({ ...spec(), ...zoom, referenceId: undefined, hasReferenceElsewhere: false })}
        onZoom={(next) => setZoom(next && { ...zoom, ...next })}
        onReply={onReply}
        onError={setError}
      />
      <Progress status={status} />
      {showsNothing && (
        <div className={classes.note} role="alert">
          {(error ? [error] : reasons).map((reason) => (
            <Text key={reason} size="sm" c="var(--mantine-color-error)">
              {reason}
            </Text>
          ))}
        </div>
      )}
    </>
  );
}

/** Draws a formula as its card would, in the selected files. */
export function FormulaPreview({ graph, files }: Props): ReactNode {
  if (files.some((file) => hasGraph(file, graph)))
    return <Plot key={graph.id} graph={graph} files={files} />;
  return (
    <Text className={classes.note} size="sm" c="dimmed">
      No selected file has all the inputs of this formula.
    </Text>
  );
}
