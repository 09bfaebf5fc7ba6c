import { type AnnouncementSettings, type MaintenanceSettings, noticeRoutes } from '../../../contract/notices.ts';
import { type Endpoint, endpoint } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { readSetting, saveSetting } from './settings.ts';

const NO_ANNOUNCEMENT: AnnouncementSettings = { enabled: false, intent: 'info', authenticated: false };

export function noticeEndpoints({ clock, db, transact }: Platform): Endpoint[] {
  const maintenance = async (): Promise<MaintenanceSettings> =>
    (await readSetting(db, 'maintenance')) ?? { enabled: false };
  const announcement = async (): Promise<AnnouncementSettings> =>
    (await readSetting(db, 'announcement')) ?? NO_ANNOUNCEMENT;
  const isInFuture = (time: string | undefined): boolean => time !== undefined && new Date(time) > clock();
  return [
    endpoint(noticeRoutes.maintenance, async () => {
      const settings = await maintenance();
      if (!isInFuture(settings.startsAt) && isInFuture(settings.endsAt)) return { ...settings, enabled: true };
      return { enabled: settings.enabled, message: settings.enabled ? settings.message : undefined };
    }),
    endpoint(noticeRoutes.due, async () => {
      const settings = await maintenance();
      return isInFuture(settings.startsAt) ? { ...settings, due: true } : { due: false };
    }),
    endpoint(noticeRoutes.announcement, async () => {
      const settings = await announcement();
      return settings.enabled ? settings : NO_ANNOUNCEMENT;
    }),
    endpoint(noticeRoutes.settings, async () => ({
      maintenance: await maintenance(),
      announcement: await announcement(),
    })),
    endpoint(noticeRoutes.setMaintenance, ({ caller, body }) =>
      transact((t) => saveSetting(t, caller.email, 'maintenance', body)),
    ),
    endpoint(noticeRoutes.setAnnouncement, ({ caller, body }) =>
      transact((t) => saveSetting(t, caller.email, 'announcement', body)),
    ),
  ];
}
