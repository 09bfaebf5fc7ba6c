import { type AnnouncementSettings, noticeRoutes } from '../../../contract/notices.ts';
import { type Endpoint, endpoint } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { changeMaintenance, readMaintenance } from './maintenance.ts';
import { changeSetting, readSetting, readWithRevision } from './settings.ts';

const NO_ANNOUNCEMENT: AnnouncementSettings = { enabled: false, intent: 'info', authenticated: false };

export function noticeEndpoints({ clock, db, transact }: Platform): Endpoint[] {
  return [
    endpoint(noticeRoutes.maintenance, async () => {
      const { enabled, isPeriodRunning, startsAt, endsAt, message } = await readMaintenance(db, clock());
      // Maintenance that was switched on does not stop at the scheduled end.
      if (enabled) return { enabled, message };
      return isPeriodRunning ? { enabled: true, startsAt, endsAt, message } : { enabled };
    }),
    endpoint(noticeRoutes.due, async () => {
      const { isPeriodRunning, startsAt, endsAt, message } = await readMaintenance(db, clock());
      return startsAt && !isPeriodRunning ? { due: true, startsAt, endsAt, message } : { due: false };
    }),
    endpoint(noticeRoutes.announcement, async () => {
      const settings = await readSetting(db, 'announcement');
      return settings?.enabled ? settings : NO_ANNOUNCEMENT;
    }),
    endpoint(noticeRoutes.settings, async () => ({
      maintenance: await readMaintenance(db, clock()),
      announcement: { ...NO_ANNOUNCEMENT, ...(await readWithRevision(db, 'announcement')) },
    })),
    endpoint(noticeRoutes.setMaintenance, ({ caller, body }) =>
      transact((t) => changeMaintenance(t, caller.email, body)),
    ),
    endpoint(noticeRoutes.setAnnouncement, ({ caller, body: { revision, ...value } }) =>
      transact((t) => changeSetting(t, caller.email, 'announcement', value, revision)),
    ),
  ];
}
