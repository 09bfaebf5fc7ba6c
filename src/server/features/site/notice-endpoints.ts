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
  const isAhead = (time: string | undefined): boolean => time !== undefined && new Date(time) > clock();
  return [
    endpoint(noticeRoutes.maintenance, async () => {
      const set = await maintenance();
      if (!isAhead(set.startsAt) && isAhead(set.endsAt)) return { ...set, enabled: true };
      return { enabled: set.enabled, message: set.enabled ? set.message : undefined };
    }),
    endpoint(noticeRoutes.due, async () => {
      const set = await maintenance();
      return isAhead(set.startsAt) ? { ...set, due: true } : { due: false };
    }),
    endpoint(noticeRoutes.announcement, async () => {
      const set = await announcement();
      return set.enabled ? set : NO_ANNOUNCEMENT;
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
