import { Button, Fieldset, Grid, Text, Textarea, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useState, type ReactNode } from 'react';
import { formatFileSize } from '../../model/fileSize.ts';
import {
  DEFAULT_DEVICE_NAME,
  DEVICE_FIELD_NAMES,
  DEVICE_FIELDS,
  type DeviceField,
} from '../../model/uploadRules.ts';
import { Dialog, DialogActions } from '../components/Dialog.tsx';
import { useWorkspace } from '../shell/workspaceContext.ts';
import { FileDropzone } from './FileDropzone.tsx';
import classes from './files.module.css';
import { UploadProgress } from './UploadProgress.tsx';
import { startUpload, useUpload } from './useUpload.ts';

const BLANK = Object.fromEntries(DEVICE_FIELD_NAMES.map((name) => [name, ''])) as Record<
  DeviceField,
  string
>;

/**
 * The dialog stays open until the file is stored, so that a refusal loses nothing that was typed.
 */
export function UploadDialog({ onClose }: { onClose: () => void }): ReactNode {
  const workspaceId = useWorkspace().id;
  const upload = useUpload(workspaceId);
  const [file, setFile] = useState<File>();
  const form = useForm({ initialValues: BLANK });

  async function send(values: typeof BLANK): Promise<void> {
    const device_name = values.device_name.trim() || DEFAULT_DEVICE_NAME;
    if (file && (await startUpload(workspaceId, file, { ...values, device_name }))) onClose();
  }

  function input(name: DeviceField): ReactNode {
    const props = { ...DEVICE_FIELDS[name], ...form.getInputProps(name) };
    return (
      <Grid.Col key={name} span={name === 'description' ? 12 : { base: 12, xs: 6 }}>
        {name === 'description' ? (
          <Textarea autosize minRows={2} maxRows={5} {...props} />
        ) : (
          <TextInput {...props} />
        )}
      </Grid.Col>
    );
  }

  return (
    <Dialog
      title="Upload a file"
      size="lg"
      closeOnClickOutside={false}
      edited={!upload && (form.isDirty() || file !== undefined)}
      onClose={onClose}
    >
      <form noValidate onSubmit={form.onSubmit(send)}>
        <FileDropzone
          onFile={setFile}
          disabled={Boolean(upload)}
          className={classes.picker}
          data-autofocus
        >
          {upload ? (
            <UploadProgress upload={upload} />
          ) : (
            <>
              <Text size="sm" fw={600} ta="center" truncate>
                {file?.name ?? 'Choose or drop an HDF5 file'}
              </Text>
              <Text size="xs" c="dimmed" ta="center">
                {file ? formatFileSize(file.size) : 'The fields below are optional and searchable.'}
              </Text>
            </>
          )}
        </FileDropzone>
        <Fieldset variant="unstyled" disabled={Boolean(upload)} mt="md">
          <Grid gap={12}>{DEVICE_FIELD_NAMES.map(input)}</Grid>
        </Fieldset>
        <DialogActions onCancel={upload?.abort ?? onClose}>
          <Button type="submit" disabled={!file} loading={Boolean(upload)}>
            Upload
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}
