<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.warplight.Warplight</id>
  <name>Warplight</name>
  <summary>Filter images on the GPU</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Warplight filters scans, micrographs, X-rays and photographs at full resolution while you drag a slider. It
      shows how long the CPU takes for the same job, and that both give the same picture. The same recipe then runs
      over a folder.
    </p>
    <p>It uses an NVIDIA GPU, Turing or later, with driver 580 or newer. Without one, everything runs on the CPU.</p>
  </description>
  <launchable type="desktop-id">warplight.desktop</launchable>
  <provides>
    <binary>warplight</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
