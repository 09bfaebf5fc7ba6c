-- Written by hand: Drizzle's schema cannot say these things.

-- Statistics on an owner's id tell the planner that a new account or set has no rows, and it then reads all of them for each look-up.
ALTER TABLE "packs" ALTER COLUMN "account_id" SET STATISTICS 0;--> statement-breakpoint
ALTER TABLE "calls" ALTER COLUMN "account_id" SET STATISTICS 0;--> statement-breakpoint
ALTER TABLE "call_bodies" ALTER COLUMN "account_id" SET STATISTICS 0;--> statement-breakpoint
ALTER TABLE "call_items" ALTER COLUMN "account_id" SET STATISTICS 0;--> statement-breakpoint
ALTER TABLE "call_sets" ALTER COLUMN "account_id" SET STATISTICS 0;--> statement-breakpoint
ALTER TABLE "diagnoses" ALTER COLUMN "account_id" SET STATISTICS 0;--> statement-breakpoint
ALTER TABLE "diagnosis_queue" ALTER COLUMN "account_id" SET STATISTICS 0;--> statement-breakpoint
ALTER TABLE "packs" ALTER COLUMN "set_id" SET STATISTICS 0;--> statement-breakpoint
ALTER TABLE "call_sets" ALTER COLUMN "set_id" SET STATISTICS 0;--> statement-breakpoint

-- Room for each pack's changed row on its own page, so that dispensing touches none of the three indexes.
ALTER TABLE "packs" SET (fillfactor = 45);
