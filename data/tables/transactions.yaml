# The columns of a register of property transactions. places.yaml explains the form.
- name: id
  spellings: [transaction_id, transaction_number, transaction_no, title_deed, deed_number, title_number, id_mutation, record_id, row]
- name: date
  spellings: [transaction_date, instance_date, registration_date, sale_date, date_of_transfer, deed_date, date_mutation, year]
- name: kind
  spellings: [transaction_type, transaction_group, trans_group, group, procedure_name, procedure, nature_mutation]
# The id of a row in another of the market's tables, a source id or an entity id.
- name: community_id
  spellings: [place_id, location_id, neighbourhood_id, neighborhood_id, district_id]
- name: community
  spellings: [community_name, area_name, area, neighbourhood, neighborhood, location, locality, district, suburb, nom_commune, town_city]
# A wider project that buyers know the place by.
- name: project
  spellings: [master_project, master_project_name, master_community, project_name, development]
- name: building
  spellings: [building_name, tower, tower_name]
- name: unit_type
  spellings: [property_sub_type, prop_sb_type, sub_type]
- name: property_type
  spellings: [prop_type, type_local, type]
- name: bedrooms
  spellings: [beds, rooms, number_of_bedrooms]
- name: size_m2
  spellings: [size_sqm, area_m2, area_sqm, actual_area, procedure_area, floor_area_sqm, surface_reelle_bati]
- name: size_sqft
  spellings: [area_sqft, sqft, square_feet]
- name: price
  spellings: [sale_price, price_paid, amount, actual_worth, trans_value, transaction_value, value, valeur_fonciere]
