# The gazetteer that the samples are read with. All places and companies are fictional.
known:
  - {name: Port Sorrel, type: area}
  - {name: Qasr Marina, aliases: [مرسى القصر], type: area, parent: Port Sorrel}
  - {name: Al Waha, aliases: [الواحة], type: area, parent: Port Sorrel}
  - {name: Heron Bay, aliases: [خليج البلشون], type: area, parent: Port Sorrel}
  - {name: Eastfield, type: area, parent: Port Sorrel}
  - {name: Old Foundry, type: community, parent: Port Sorrel}
  - {name: Jabal Noor, aliases: [جبل نور], type: area}
  - {name: Tern Homes, type: developer}
  - {name: Basalt Properties, aliases: [بازلت العقارية], type: developer}
  - {name: Dar Al Rimal, aliases: [دار الرمال], type: developer}
  - {name: Northquay Developments, type: developer}
  - {name: Lantern Tower, type: building, developer: Basalt Properties, parent: Qasr Marina, status: built}
  - {name: Cobalt Heights, type: building, developer: Tern Homes, parent: Eastfield, status: under construction}
  - {name: Sindyan Tower, aliases: [برج السنديان], type: building, developer: Dar Al Rimal, parent: Al Waha}
  - {name: Millrace Yard, type: development, developer: Northquay Developments, parent: Old Foundry, status: announced}
  - {name: Pier Nine Mall, type: poi, parent: Qasr Marina}
  - {name: Home, type: poi, parent: Eastfield}
