ALTER TABLE "legal_texts" ADD COLUMN "withdrawn" boolean DEFAULT false NOT NULL;--> statement-breakpoint
-- Marks a database that `serve` has used. Only `serve` makes the first key, and only a demo the last.
INSERT INTO "settings" ("name", "value")
SELECT 'served', '{}' FROM "keys" HAVING bool_or("name" = 'staff-enrolments')
	OR (bool_or("name" = 'captcha-challenges') AND NOT bool_or("name" = 'demo-passwords'));
