import { Alert, Group, Progress, Text, Tooltip } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { StorageUse } from '../../model/api/files.ts';
import { formatFileSize } from '../../model/fileSize.ts';

/** The meter turns orange once this share of the quota is used. */
const NEARLY_FULL = 0.9;

interface Props {
  use: StorageUse;
  isOwner: boolean;
}

export function StorageMeter({ use, isOwner }: Props): ReactNode {
  const share = use.used_bytes / use.quota_bytes;
  const color = share >= 1 ? 'red' : share >= NEARLY_FULL ? 'orange' : undefined;
  const explanation = `This workspace holds ${formatFileSize(use.workspace_bytes)}. The quota covers the files, notebooks and simulation inputs of all the workspaces that ${isOwner ? 'you own' : 'its owner has'}.`;
  return (
    <Tooltip label={explanation} position="bottom-start">
      <Group
        gap="sm"
        className="mantine-focus-auto"
        bdrs="xs"
        wrap="nowrap"
        tabIndex={0}
        role="group"
        aria-label="Storage"
      >
        <Progress
          w={72}
          size="sm"
          color={color}
          value={Math.min(100, Math.round(100 * share))}
          aria-label="Share of the quota in use"
        />
        <Text size="sm" c="dimmed">
          {formatFileSize(use.used_bytes)} of {formatFileSize(use.quota_bytes)} used
        </Text>
      </Group>
    </Tooltip>
  );
}

/** Says why nothing more can be stored, when that is so. */
export function StorageAlert({ use, isOwner }: Props): ReactNode {
  if (!use.disk_full && use.used_bytes < use.quota_bytes) return null;
  const quotaTitle = `${isOwner ? 'Your' : "The owner's"} storage quota is used up`;
  return (
    <Alert
      color="red"
      mb="md"
      icon={<IconAlertTriangle size={18} />}
      title={use.disk_full ? "The server's disk is full" : quotaTitle}
    >
      {use.disk_full
        ? 'Nothing can be saved until there is room. Delete files, or tell whoever runs this server.'
        : 'Files, notebooks and simulations cannot be added. Delete some, or ask whoever runs this server for a larger quota.'}
    </Alert>
  );
}
