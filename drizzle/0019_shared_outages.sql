ALTER TABLE "outages" ADD COLUMN "part_of" uuid;--> statement-breakpoint
ALTER TABLE "outages" ADD COLUMN "equipment_id" text;