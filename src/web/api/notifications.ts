import { notifications } from '@mantine/notifications';
import { IconAlertCircle } from '@tabler/icons-react';
import { createElement } from 'react';

const ERROR_ICON_SIZE = 20;

/** @param error An error, or the message itself. */
export function notifyError(error: unknown, title = 'Error'): void {
  notifications.show({
    color: 'red',
    title,
    message: error instanceof Error ? error.message : String(error),
    icon: createElement(IconAlertCircle, { size: ERROR_ICON_SIZE }),
    autoClose: 10_000,
  });
}

export function notifySuccess(message: string): void {
  notifications.show({ color: 'teal', message });
}
