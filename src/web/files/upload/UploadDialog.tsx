import { Button, Divider, Fieldset, Grid, Textarea, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { useStore } from 'zustand';
import type { Plan } from '../../../data/shots/entries.ts';
import {
  DEFAULT_DEVICE_NAME,
  DEVICE_FIELD_NAMES,
  DEVICE_FIELDS,
  type DeviceField,
} from '../../../model/uploadRules.ts';
import { Dialog } from '../../components/Dialog.tsx';
import { ChosenList } from './ChosenList.tsx';
import { FilePicker } from './FilePicker.tsx';
import { isPending, type Upload, type UploadQueue } from './queue.ts';
import { entriesOf, useChoice } from './useChoice.ts';
import classes from './upload.module.css';

const BLANK = Object.fromEntries(DEVICE_FIELD_NAMES.map((name) => [name, ''])) as Record<
  DeviceField,
  string
>;

interface Props {
  queue: UploadQueue;
  /** What was dropped on the page, if that opened the dialog. */
  dropped?: Promise<Plan<File>>;
  onClose: () => void;
}

/**
 * For one entry the dialog stays open until it is stored, so that a refusal loses nothing that was
 * typed. Several entries go to the page's queue, which keeps the fields for a retry.
 */
export function UploadDialog({ queue, dropped, onClose }: Props): ReactNode {
  const choice = useChoice(dropped);
  const form = useForm({ initialValues: BLANK });
  const [sentId, setSentId] = useState<number>();
  const upload = useStore(queue.store, ({ uploads }) => uploads.find(({ id }) => id === sentId));
  const isSending = sentId !== undefined;

  function send(values: typeof BLANK): void {
    const device_name = values.device_name.trim() || DEFAULT_DEVICE_NAME;
    const mustWait = queue.store.getState().uploads.some(isPending);
    const ids = queue.add(entriesOf(choice.chosen), { ...values, device_name });
    if (ids.length > 1 || mustWait) onClose();
    else setSentId(ids[0]);
  }

  const onEnd = useEffectEvent((stopped?: Upload) => {
    if (!stopped) return onClose();
    choice.change(choice.chosen[0].key, { failure: stopped.failure });
    setSentId(undefined);
    queue.dismiss([stopped.id]);
  });
  useEffect(() => (sentId === undefined ? undefined : queue.onEnd(sentId, onEnd)), [queue, sentId]);

  function input(name: DeviceField): ReactNode {
    const props = { ...DEVICE_FIELDS[name], ...form.getInputProps(name) };
    return (
      <Grid.Col key={name} span={name === 'description' ? 12 : { base: 12, xs: 6 }}>
        {name === 'description' ? (
          <Textarea autosize minRows={1} maxRows={5} {...props} />
        ) : (
          <TextInput {...props} />
        )}
      </Grid.Col>
    );
  }

  return (
    <Dialog
      title="Upload files"
      size="lg"
      classNames={{ content: classes.content }}
      closeOnClickOutside={false}
      edited={!isSending && (form.isDirty() || choice.chosen.length > 0)}
      onClose={onClose}
    >
      <form noValidate onSubmit={form.onSubmit(send)}>
        <FilePicker disabled={isSending} isReading={choice.isReading} onFiles={choice.add} />
        {choice.chosen.length > 0 && <ChosenList choice={choice} upload={upload} />}
        <Divider
          mt="md"
          labelPosition="left"
          label="Optional details, which the search also finds"
        />
        <Fieldset variant="unstyled" disabled={isSending} mt="sm">
          <Grid gap={12}>{DEVICE_FIELD_NAMES.map(input)}</Grid>
        </Fieldset>
        <div className={classes.footer}>
          <Button variant="default" onClick={isSending ? () => queue.cancel([sentId]) : onClose}>
            Cancel
          </Button>
          <Button
            type="submit"
            disabled={choice.chosen.length === 0 || choice.isReading}
            loading={isSending}
          >
            Upload
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
