# The columns of a table of listings. places.yaml explains the form, and gives the spellings of the pin's columns.
- name: id
  spellings: [listing_id, listing_ref, listing_reference, listing_no, listing_number, reference, reference_number, ref, ref_no, ad_id,
    property_id, external_id, mls_number, uid, uuid, geojson.id, identifiant, المعرف]
- name: location
  spellings: [claimed_location, claimed_community, community, community_name, location_name, location.name, neighbourhood, neighborhood,
    area_name, area_name_en, district, quarter, quartier, locality, suburb, area, location_id, community_id, municipality, commune,
    gemeinde, ort, barrio, town, city, المنطقة, الموقع]
- name: building
  spellings: [building_name, building_name_en, building.name, tower, tower_name, residence, property_name, immeuble, bâtiment, gebäude,
    edificio, building_id, project_name, project, المبنى, اسم المبنى]
- name: entrance_id
  spellings: [makani, makani_number, makani_no, entrance]
- name: registry_id
  spellings: [transaction_id, transaction_number, title_deed, title_deed_number, deed_number, title_number]
- name: unit_type
  spellings: [property_sub_type, property_sub_type_en, property_type, property_type_en, home_type, type, type_de_bien, objektart,
    category, نوع العقار]
- name: bedrooms
  spellings: [beds, bedroom, bed, br, bedroom_count, num_bedrooms, no_of_bedrooms, number_of_bedrooms, rooms, rooms_en, chambres,
    schlafzimmer, dormitorios, غرف النوم]
- name: size_m2
  spellings: [size_sqm, area_m2, area_sqm, sqm, m2, floor_area_m2, surface, wohnfläche]
- name: size_sqft
  spellings: [area_sqft, sqft, square_feet, size_ft2, floor_area_sqft]
# A size whose cells give their unit.
- name: size
  spellings: [floor_area, built_up_area, living_area]
- name: lister
  spellings: [lister_id, lister_name, agent_id, agent, agent_name, agent.name, broker, broker_id, broker_name, agency, agency_name,
    advertiser, seller, account, makler, agence]
