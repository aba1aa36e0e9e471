ALTER TABLE "findings" ADD COLUMN "equipment_id" text;--> statement-breakpoint
ALTER TABLE "logbook" ADD COLUMN "equipment_id" text;--> statement-breakpoint
CREATE INDEX "findings_by_equipment" ON "findings" USING btree ("site_id","equipment_id") WHERE equipment_id is not null;--> statement-breakpoint
CREATE INDEX "logbook_by_equipment" ON "logbook" USING btree ("site_id","equipment_id") WHERE equipment_id is not null;