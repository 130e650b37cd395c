import { notifications, type NotificationData } from '@mantine/notifications';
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

/**
 * Reports a change that someone else made. By default the notification stays until it is closed,
 * since the user may be away.
 */
export function notifyInfo(
  message: string,
  options?: Pick<NotificationData, 'id' | 'onClose' | 'autoClose'>,
): void {
  notifications.show({
    message,
    autoClose: false,
    role: 'status',
    closeButtonProps: { 'aria-label': 'Dismiss' },
    ...options,
  });
}

export function clearNotifications(): void {
  notifications.clean();
}
