CREATE TABLE "photo_parts" (
	"site_id" uuid NOT NULL,
	"device_id" uuid NOT NULL,
	"sha256" text NOT NULL,
	"start" integer NOT NULL,
	"bytes" "bytea" NOT NULL,
	"received_at_ms" bigint NOT NULL,
	CONSTRAINT "photo_parts_site_id_device_id_sha256_start_pk" PRIMARY KEY("site_id","device_id","sha256","start")
);
--> statement-breakpoint
CREATE TABLE "returns" (
	"site_id" uuid NOT NULL,
	"type" text NOT NULL,
	"key" text NOT NULL,
	"seq" bigint NOT NULL,
	CONSTRAINT "returns_site_id_type_key_pk" PRIMARY KEY("site_id","type","key")
);
--> statement-breakpoint
ALTER TABLE "photo_parts" ADD CONSTRAINT "photo_parts_site_id_sites_id_fk" FOREIGN KEY ("site_id") REFERENCES "public"."sites"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "returns" ADD CONSTRAINT "returns_site_id_sites_id_fk" FOREIGN KEY ("site_id") REFERENCES "public"."sites"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "returns_feed" ON "returns" USING btree ("site_id","seq");