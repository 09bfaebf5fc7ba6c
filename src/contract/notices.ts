// Maintenance, and the announcement on the contact form.
import { z } from 'zod';
import { EVERY_PAGE } from './every-page.ts';
import { blankable, paragraphs, readRevision } from './fields.ts';
import { MESSAGES } from './messages.ts';
import { routes } from './route.ts';
import { keysOf } from './vocabulary.ts';

export const INTENT_LABELS = { info: 'Information', warning: 'Warning', error: 'Outage' };

const isoTime = z.iso.datetime({ offset: true });

export const maintenanceSettings = z
  .object({
    enabled: z.boolean(),
    startsAt: blankable(isoTime),
    endsAt: blankable(isoTime),
    message: blankable(paragraphs(500)),
    revision: readRevision,
  })
  .refine(({ startsAt, endsAt }) => startsAt || !endsAt, {
    path: ['startsAt'],
    error: 'Scheduled maintenance needs a start too.',
  })
  .refine(({ startsAt, endsAt }) => !startsAt || Date.parse(startsAt) < Date.parse(endsAt ?? ''), {
    path: ['endsAt'],
    error: 'Scheduled maintenance needs an end that is after its start.',
  });
export type MaintenanceSettings = Omit<z.output<typeof maintenanceSettings>, 'revision'>;

export const announcementSettings = z
  .object({
    enabled: z.boolean(),
    intent: z.enum(keysOf(INTENT_LABELS)),
    text: blankable(paragraphs(1000)),
    authenticated: z.boolean(),
    revision: readRevision,
  })
  .refine(({ enabled, text }) => !enabled || text, { path: ['text'], error: MESSAGES.required });
export type AnnouncementSettings = Omit<z.output<typeof announcementSettings>, 'revision'>;

const window = { startsAt: z.string().optional(), endsAt: z.string().optional(), message: z.string().optional() };
const maintenance = z.object({ enabled: z.boolean(), ...window });
const announcement = z.object({
  enabled: z.boolean(),
  intent: z.enum(keysOf(INTENT_LABELS)),
  text: z.string().optional(),
  authenticated: z.boolean(),
});

export const noticeRoutes = routes({
  maintenance: {
    ...EVERY_PAGE.maintenance,
    response: maintenance,
  },
  due: {
    ...EVERY_PAGE.due,
    response: z.object({ due: z.boolean(), ...window }),
  },
  announcement: {
    method: 'GET',
    path: '/portal-setting/contact-form-announcement',
    summary: 'The contact form’s announcement. With `authenticated`, only signed-in users see it',
    access: 'public',
    topic: 'site',
    response: announcement,
  },
  settings: {
    method: 'GET',
    path: '/console/notices',
    summary: 'The maintenance and announcement settings. A scheduled period that is over is left out',
    access: 'admin',
    topic: 'site',
    response: z.object({
      maintenance: maintenance.extend({ isPeriodRunning: z.boolean(), revision: z.string() }),
      announcement: announcement.extend({ revision: z.string() }),
    }),
  },
  setMaintenance: {
    method: 'PUT',
    path: '/console/notices/maintenance',
    summary: 'Switch maintenance on or off, or schedule it',
    access: 'admin',
    body: maintenanceSettings,
  },
  setAnnouncement: {
    method: 'PUT',
    path: '/console/notices/announcement',
    summary: 'Set the announcement',
    access: 'admin',
    body: announcementSettings,
  },
});
