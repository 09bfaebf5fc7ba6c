CREATE TABLE "unanswered_packs" (
	"account_id" uuid NOT NULL,
	"number" bigint NOT NULL,
	"position" integer NOT NULL,
	"operation" text NOT NULL,
	"product_code" text NOT NULL,
	"batch_id" text,
	"expiry_date" text,
	"serial_number" text NOT NULL,
	CONSTRAINT "unanswered_packs_account_id_number_position_pk" PRIMARY KEY("account_id","number","position")
);
--> statement-breakpoint
DROP INDEX "call_items_account_id_client_trx_id_index";--> statement-breakpoint
DROP INDEX "packs_account_id_shape_index";--> statement-breakpoint
ALTER TABLE "calls" ADD COLUMN "sub_user_id" text;--> statement-breakpoint
ALTER TABLE "calls" ADD COLUMN "sent_by_portal" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "calls" ADD COLUMN "request_digest" text;--> statement-breakpoint
CREATE INDEX "unanswered_packs_account_id_serial_number_number_index" ON "unanswered_packs" USING btree ("account_id","serial_number","number");--> statement-breakpoint
CREATE INDEX "call_items_client_trx_id" ON "call_items" USING btree ("account_id","client_trx_id" text_pattern_ops) WHERE client_trx_id is not null;--> statement-breakpoint
CREATE INDEX "calls_sent_by_portal" ON "calls" USING btree ("account_id","number") WHERE sent_by_portal;--> statement-breakpoint
CREATE INDEX "diagnoses_account_id_intended_serial_number_index" ON "diagnoses" USING btree ("account_id","intended_serial","number");--> statement-breakpoint
ALTER TABLE "packs" DROP COLUMN "shape";--> statement-breakpoint
-- A call without items kept its first packs in `sent_packs`. An accepted bulk has them there too, and has items as well.
INSERT INTO "unanswered_packs"
SELECT "account_id", "number", "place" - 1, "pack" ->> 'operation', "pack" ->> 'productCode', "pack" ->> 'batchId',
  "pack" ->> 'expiryDate', "pack" ->> 'serialNumber'
FROM "calls" CROSS JOIN LATERAL jsonb_array_elements("sent_packs") WITH ORDINALITY AS "named" ("pack", "place")
WHERE "sent_packs" IS NOT NULL
  AND NOT EXISTS (SELECT FROM "bulks" WHERE "bulks"."account_id" = "calls"."account_id" AND "bulks"."number" = "calls"."number");
